#include "families/linear.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

#include "perm/factorisation.hpp"
#include "perm/perm.hpp"
#include "puzzle/matrix/finite_field.hpp"
#include "puzzle/matrix/matrix_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

using puzzle::matrix::FiniteField;

using Element = FiniteField::Element;
using Coordinates = std::vector<Element>;
using Map = std::function<void(Coordinates&)>;

// A vector is numbered by its coordinates as digits, the first lowest. A line is numbered by its
// vector whose last nonzero coordinate is 1.
class Geometry {
 public:
  Geometry(std::size_t n, std::size_t q, bool projective)
      : n_(n),
        degree_(count_points(n, q, projective)),
        field_(static_cast<Element>(q)),
        projective_(projective) {}

  [[nodiscard]] const FiniteField& field() const { return field_; }

  [[nodiscard]] Permutation permutation(const Map& map) const {
    Perm perm(degree_);
    Coordinates vector(n_);
    for (std::size_t point = 0; point < degree_; ++point) {
      decode(point, vector);
      map(vector);
      perm[point] = encode(vector);
    }
    return to_permutation(std::move(perm));
  }

 private:
  static std::size_t count_points(std::size_t n, std::size_t q, bool projective) {
    Integer count = raise(q, n);
    if (projective) count = (count - 1) / (q - 1);
    check_degree(count);
    return count.get_ui();
  }

  void decode(std::size_t point, Coordinates& vector) const {
    if (projective_) {
      std::size_t leading = 1;
      for (; point >= leading; leading *= field_.size()) point -= leading;
      point += leading;
    }
    for (Element& coordinate : vector) {
      coordinate = static_cast<Element>(point % field_.size());
      point /= field_.size();
    }
  }

  [[nodiscard]] Point encode(const Coordinates& vector) const {
    std::size_t digits = n_;
    Element factor = 1;
    if (projective_) {
      while (vector[--digits] == 0) {
      }
      factor = field_.invert(vector[digits]);
    }
    // The 1 added to each digit counts the lines whose last nonzero coordinate comes earlier.
    Point point = 0;
    for (std::size_t i = digits; i-- > 0;) {
      point = point * field_.size() + field_.multiply(vector[i], factor) + (projective_ ? 1 : 0);
    }
    return point;
  }

  std::size_t n_;
  std::size_t degree_;
  FiniteField field_;
  bool projective_;
};

// A transvection, a cycle of the coordinates with determinant 1, and a diagonal matrix. The last
// two conjugate the first into all the elementary matrices.
std::vector<Permutation> linear_generators(const Geometry& geometry, std::size_t n, bool special) {
  const FiniteField& field = geometry.field();
  std::vector<Permutation> generators;
  if (n > 1) {
    generators.push_back(
        geometry.permutation([&](Coordinates& v) { v[1] = field.add(v[1], v[0]); }));
    generators.push_back(geometry.permutation([&](Coordinates& v) {
      std::rotate(v.begin(), v.end() - 1, v.end());
      if (n % 2 == 0) v[0] = field.negate(v[0]);
    }));
  }
  generators.push_back(geometry.permutation([&](Coordinates& v) {
    v[0] = field.multiply(v[0], field.primitive());
    if (special) v[1] = field.multiply(v[1], field.invert(field.primitive()));
  }));
  std::erase(generators, Permutation{});
  return generators;
}

puzzle::matrix::MatrixMove elementary(std::string name, std::size_t n, std::size_t row,
                                      std::size_t column) {
  puzzle::matrix::MatrixMove matrix{std::move(name), {n, std::vector<std::int64_t>(n)}};
  for (std::size_t i = 0; i < n; ++i) matrix.rows[i][i] = 1;
  matrix.rows[row][column] = 1;
  return matrix;
}

}  // namespace

Puzzle special_linear(std::size_t n, const Integer& modulus) {
  std::vector<puzzle::matrix::MatrixMove> matrices;
  for (std::size_t i = 1; i < n; ++i) {
    matrices.push_back(elementary(concat('e', i), n, i - 1, i));
    matrices.push_back(elementary(concat('f', i), n, i, i - 1));
  }
  // The points are the vectors that are not 0 modulo any prime of the modulus.
  Integer points = 0;
  if (modulus != 0 && modulus <= max_degree) {
    points = raise(modulus.get_ui(), n);
    for (const auto& [prime, exponent] : factorise(modulus.get_ui()))
      points -= points / raise(prime, n);
  }
  return puzzle::matrix::make_matrix_puzzle(std::move(matrices), {modulus}, {}, points);
}

Puzzle heisenberg(std::size_t n, const Integer& modulus) {
  std::vector<puzzle::matrix::MatrixMove> matrices;
  for (std::size_t i = 1; i + 1 < n; ++i) {
    matrices.push_back(elementary(concat('x', i), n, 0, i));
    matrices.push_back(elementary(concat('y', i), n, i, n - 1));
  }
  return puzzle::matrix::make_matrix_puzzle(
      std::move(matrices), {modulus}, {},
      modulus <= max_degree ? raise(modulus.get_ui(), n - 1) : 0);
}

Puzzle projective_special(std::size_t n, std::size_t q) {
  return Puzzle{linear_generators({n, q, true}, n, true)};
}

Puzzle projective_general(std::size_t n, std::size_t q) {
  return Puzzle{linear_generators({n, q, true}, n, false)};
}

Puzzle linear_on_vectors(std::size_t n, std::size_t q, bool special) {
  assert(n >= 2);
  return Puzzle{linear_generators({n, q, false}, n, special)};
}

Puzzle affine(std::size_t n, std::size_t q) {
  assert(n >= 1);
  const Geometry geometry{n, q, false};
  std::vector<Permutation> generators = linear_generators(geometry, n, false);
  generators.push_back(
      geometry.permutation([&](Coordinates& v) { v[0] = geometry.field().add(v[0], 1); }));
  return Puzzle{generators};
}

}  // namespace libgroup::detail::families
