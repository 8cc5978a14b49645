#include "families/matrices.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "perm/factorisation.hpp"
#include "perm/perm.hpp"
#include "support/position_table.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

MatrixMove elementary(std::string name, std::size_t n, std::size_t row, std::size_t column) {
  MatrixMove matrix{std::move(name), {n, std::vector<std::int64_t>(n)}};
  for (std::size_t i = 0; i < n; ++i) matrix.rows[i][i] = 1;
  matrix.rows[row][column] = 1;
  return matrix;
}

std::vector<Point> times(const std::vector<Point>& vector, const MatrixMove& matrix,
                         std::int64_t modulus) {
  std::vector<Point> result(vector.size());
  for (std::size_t row = 0; row < vector.size(); ++row) {
    for (std::size_t column = 0; vector[row] != 0 && column < vector.size(); ++column) {
      const std::int64_t entry = matrix.rows[row][column];
      if (entry == 0) continue;
      result[column] = static_cast<Point>(
          (result[column] + (entry % modulus + modulus) * vector[row]) % modulus);
    }
  }
  return result;
}

}  // namespace

std::vector<Move> act_on_vectors(const std::vector<MatrixMove>& matrices, std::size_t modulus) {
  const std::size_t n = matrices.front().rows.size();
  PositionTable vectors{n, modulus};
  for (std::size_t i = 0; i < n; ++i) {
    std::vector<Point> basis(n);
    basis[i] = 1;
    vectors.insert(basis);
  }
  std::vector<std::vector<Point>> images(matrices.size());
  std::vector<Point> vector;
  for (std::size_t point = 0; point < vectors.size(); ++point) {
    if (point % 1024 == 0) {
      check_degree(vectors.size());
      check_storage(matrices.size() + n, vectors.size());
    }
    vectors.read(point, vector);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
      const std::vector<Point> image =
          times(vector, matrices[i], static_cast<std::int64_t>(modulus));
      images[i].push_back(static_cast<Point>(vectors.insert(image).first + 1));
    }
  }
  // A matrix that permutes these vectors has a power that fixes the basis, and so an inverse.
  std::vector<Move> moves;
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    try {
      moves.push_back({matrices[i].name, Permutation::from_images(images[i])});
    } catch (const NotAPermutation&) {
      throw NotAPermutation(concat("matrix ", i + 1, " has no inverse modulo ", modulus));
    }
  }
  return moves;
}

Puzzle special_linear(std::size_t n, std::size_t modulus) {
  check_degree(raise(modulus, n));
  // The points are the vectors that are not 0 modulo any prime of the modulus.
  Integer points = raise(modulus, n);
  for (const auto& [prime, exponent] : factorise(modulus)) points -= points / raise(prime, n);
  check_storage(3 * n - 2, points.get_ui());
  std::vector<MatrixMove> matrices;
  for (std::size_t i = 1; i < n; ++i) {
    matrices.push_back(elementary(concat('e', i), n, i - 1, i));
    matrices.push_back(elementary(concat('f', i), n, i, i - 1));
  }
  return Puzzle{act_on_vectors(matrices, modulus)};
}

Puzzle heisenberg(std::size_t n, std::size_t modulus) {
  check_degree(raise(modulus, n - 1));
  check_storage(3 * n - 4, raise(modulus, n - 1).get_ui());
  std::vector<MatrixMove> matrices;
  for (std::size_t i = 1; i + 1 < n; ++i) {
    matrices.push_back(elementary(concat('x', i), n, 0, i));
    matrices.push_back(elementary(concat('y', i), n, i, n - 1));
  }
  return Puzzle{act_on_vectors(matrices, modulus)};
}

}  // namespace libgroup::detail::families
