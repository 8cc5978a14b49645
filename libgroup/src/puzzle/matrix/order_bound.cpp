#include "puzzle/matrix/order_bound.hpp"

#include <algorithm>
#include <utility>

#include "perm/factorisation.hpp"

namespace libgroup::detail::puzzle::matrix {
namespace {

using Entries = std::vector<std::vector<Point>>;

Point scalar_power(Point base, std::uint64_t exponent, const Scalars& scalars) {
  Point result = 1;
  for (; exponent != 0; exponent /= 2, base = scalars.add_product(0, base, base)) {
    if (exponent % 2 == 1) result = scalars.add_product(0, result, base);
  }
  return result;
}

bool is_unitriangular(const Entries& matrix, bool upper) {
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      if ((upper ? matrix[i][j] : matrix[j][i]) != (i == j ? 1 : 0)) return false;
    }
  }
  return true;
}

// By Gaussian elimination.
Point field_determinant(Entries matrix, const Scalars& field) {
  const Point minus = field.entry(-1);
  Point result = 1;
  for (auto row = matrix.begin(); row != matrix.end(); ++row) {
    const auto column = static_cast<std::size_t>(row - matrix.begin());
    const auto pivot =
        std::find_if(row, matrix.end(), [&](const auto& r) { return r[column] != 0; });
    if (pivot != row) result = field.add_product(0, result, minus);
    std::iter_swap(row, pivot);
    result = field.add_product(0, result, (*row)[column]);
    const Point undo =
        field.add_product(0, minus, scalar_power((*row)[column], field.size() - 2, field));
    for (auto other = row + 1; other != matrix.end(); ++other) {
      const Point factor = field.add_product(0, (*other)[column], undo);
      for (std::size_t j = column; factor != 0 && j < matrix.size(); ++j)
        (*other)[j] = field.add_product((*other)[j], factor, (*row)[j]);
    }
  }
  return result;
}

// By expansion along the first row, since a ring has no elimination.
Integer determinant(const Entries& matrix) {
  Integer sum = matrix.empty() ? 1 : 0;
  for (std::size_t j = 0; j < matrix.size(); ++j) {
    if (matrix[0][j] == 0) continue;
    Entries minor(matrix.begin() + 1, matrix.end());
    for (std::vector<Point>& row : minor) row.erase(row.begin() + static_cast<std::ptrdiff_t>(j));
    sum += determinant(minor) * matrix[0][j] * (j % 2 == 0 ? 1 : -1);
  }
  return sum;
}

// The order of SL(n, Z/m), if all the matrices lie in it, and else 0.
Integer special_linear_bound(const std::vector<Entries>& all, Point modulus) {
  constexpr std::size_t most_rows = 6;
  const std::size_t rows = all.front().size();
  if (rows > most_rows || !std::ranges::all_of(all, [&](const Entries& matrix) {
        return (determinant(matrix) - 1) % modulus == 0;
      }))
    return 0;
  Integer order = raise(modulus, rows * rows - 1);
  for (const auto& [prime, exponent] : factorise(modulus)) {
    for (std::size_t i = 2; i <= rows; ++i) order -= order / raise(prime, i);
  }
  return order;
}

}  // namespace

Integer most_elements(const std::vector<MatrixMove>& matrices, const Scalars& scalars) {
  constexpr std::size_t most_rows = 10;  // The groups of larger ones are too large to search.
  const std::size_t rows = matrices.front().rows.size();
  const Point size = scalars.size();
  if (rows > most_rows) return 0;
  std::vector<Entries> all;
  for (const MatrixMove& matrix : matrices) {
    Entries& entries = all.emplace_back();
    for (const std::vector<std::int64_t>& row : matrix.rows) {
      entries.emplace_back();
      for (const std::int64_t number : row) entries.back().push_back(scalars.entry(number));
    }
  }
  Integer bound = raise(size, rows * (rows - 1) / 2);
  for (const bool upper : {true, false}) {
    if (std::ranges::all_of(all, [&](const Entries& m) { return is_unitriangular(m, upper); }))
      return bound;
  }
  if (!scalars.is_field()) return special_linear_bound(all, size);
  for (std::size_t i = 2; i <= rows; ++i) bound *= raise(size, i) - 1;
  std::vector<Point> determinants;
  determinants.reserve(all.size());
  for (Entries& matrix : all) determinants.push_back(field_determinant(std::move(matrix), scalars));
  std::uint64_t order = size - 1;  // of the group that they generate
  for (const auto& [prime, exponent] : factorise(size - 1)) {
    const auto is_killed = [&, divisor = prime](Point determinant) {
      return scalar_power(determinant, order / divisor, scalars) == 1;
    };
    while (order % prime == 0 && std::ranges::all_of(determinants, is_killed)) order /= prime;
  }
  return bound * order;
}

}  // namespace libgroup::detail::puzzle::matrix
