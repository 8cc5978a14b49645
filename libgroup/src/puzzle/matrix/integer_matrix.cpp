#include "puzzle/matrix/integer_matrix.hpp"

#include <utility>

namespace libgroup::detail::puzzle::matrix {
namespace {

using Row = std::vector<Integer>;

void reduce(Integer& entry, const Integer& modulus) {
  if (modulus != 0) mpz_mod(entry.get_mpz_t(), entry.get_mpz_t(), modulus.get_mpz_t());
}

void add_multiple(Row& row, const Row& other, const Integer& factor, const Integer& modulus) {
  for (std::size_t i = 0; factor != 0 && i < row.size(); ++i) {
    if (other[i] != 0) reduce(row[i] += factor * other[i], modulus);
  }
}

std::optional<Integer> inverse_entry(Integer entry, const Integer& modulus) {
  const bool is_unit =
      modulus == 0 ? abs(entry) == 1
                   : mpz_invert(entry.get_mpz_t(), entry.get_mpz_t(), modulus.get_mpz_t()) != 0;
  return is_unit ? std::optional{entry} : std::nullopt;
}

}  // namespace

IntegerMatrix identity_matrix(std::size_t size) {
  IntegerMatrix matrix(size, Row(size));
  for (std::size_t i = 0; i < size; ++i) matrix[i][i] = 1;
  return matrix;
}

IntegerMatrix reduced(IntegerMatrix matrix, const Integer& modulus) {
  for (Row& row : matrix) {
    for (Integer& entry : row) reduce(entry, modulus);
  }
  return matrix;
}

IntegerMatrix exact_product(const IntegerMatrix& a, const IntegerMatrix& b) {
  IntegerMatrix result(a.size(), Row(a.size()));
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < a.size(); ++k) add_multiple(result[i], b[k], a[i][k], 0);
  }
  return result;
}

// A column may hold no unit though the matrix has an inverse, so Euclid's algorithm makes the
// pivot.
std::optional<IntegerMatrix> inverse_matrix(IntegerMatrix matrix, const Integer& modulus) {
  const std::size_t size = matrix.size();
  matrix = reduced(std::move(matrix), modulus);
  for (std::size_t i = 0; i < size; ++i) {
    matrix[i].resize(2 * size);
    matrix[i][size + i] = 1;
  }
  for (std::size_t column = 0; column < size; ++column) {
    Row& pivot = matrix[column];
    for (std::size_t i = column + 1; i < size; ++i) {
      for (; matrix[i][column] != 0; pivot.swap(matrix[i]))
        add_multiple(pivot, matrix[i], -(pivot[column] / matrix[i][column]), modulus);
    }
    const std::optional<Integer> unit = inverse_entry(pivot[column], modulus);
    if (!unit) return std::nullopt;
    for (Integer& entry : pivot) reduce(entry *= *unit, modulus);
    for (std::size_t i = 0; i < column; ++i)
      add_multiple(matrix[i], pivot, -matrix[i][column], modulus);
  }
  for (Row& row : matrix) row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(size));
  return matrix;
}

}  // namespace libgroup::detail::puzzle::matrix
