#include "puzzle/matrix/vector_action.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "notation/labels.hpp"
#include "notation/matrix_notation.hpp"
#include "perm/factorisation.hpp"
#include "perm/perm.hpp"
#include "support/lazy.hpp"
#include "support/position_table.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle::matrix {
namespace {

using Matrix = std::vector<Points>;

Matrix entries_of(const std::vector<std::vector<std::int64_t>>& rows, const Scalars& scalars) {
  Matrix matrix;
  for (const auto& row : rows) {
    Points& entries = matrix.emplace_back();
    for (const std::int64_t number : row) entries.push_back(scalars.entry(number));
  }
  return matrix;
}

Points times(const Points& vector, const Matrix& matrix, const Scalars& scalars) {
  Points result(vector.size());
  for (std::size_t row = 0; row < vector.size(); ++row) {
    for (std::size_t column = 0; vector[row] != 0 && column < vector.size(); ++column) {
      const Point entry = matrix[row][column];
      if (entry != 0) result[column] = scalars.add_product(result[column], entry, vector[row]);
    }
  }
  return result;
}

PositionTable basis_vectors(std::size_t n, const Scalars& scalars) {
  PositionTable vectors{n, scalars.size()};
  for (std::size_t i = 0; i < n; ++i) {
    Points basis(n);
    basis[i] = 1;
    vectors.insert(basis);
  }
  return vectors;
}

// Adds all the vectors that the matrices reach, and gives each matrix's action on them.
std::vector<Permutation> close_under(PositionTable& vectors, const std::vector<Matrix>& matrices,
                                     const Scalars& scalars) {
  std::vector<Points> images(matrices.size());
  Points vector;
  for (std::size_t point = 0; point < vectors.size(); ++point) {
    if (point % 1024 == 0) {
      check_degree(vectors.size());
      check_storage(matrices.size() + matrices.front().size(), vectors.size());
    }
    vectors.read(point, vector);
    for (std::size_t i = 0; i < matrices.size(); ++i)
      images[i].push_back(
          static_cast<Point>(vectors.insert(times(vector, matrices[i], scalars)).first));
  }
  // A matrix that permutes these vectors has a power that fixes the basis, and so an inverse.
  std::vector<Permutation> actions;
  for (Points& action : images) {
    if (!is_bijection(action))
      throw NotAPermutation(
          concat("matrix ", actions.size() + 1, " has no inverse ", scalars.name()));
    actions.push_back(PermutationAccess::adopt(std::move(action)));
  }
  return actions;
}

// The rows of an element's matrix are the images of the basis vectors, which are the first points.
class MatrixNotation final : public permutation::PositionNotation {
 public:
  MatrixNotation(std::vector<Matrix> generators, Scalars scalars)
      : generators_(std::move(generators)), scalars_(std::move(scalars)) {}

  // A matrix outside the group may reach further vectors, which become further points.
  [[nodiscard]] std::optional<Permutation> read(notation::Scanner& in) const override {
    if (!notation::at_matrix(in)) return std::nullopt;
    const std::size_t start = in.offset();
    const auto rows = notation::read_matrix(in);
    in.expect_end();
    if (rows.size() != size())
      in.fail(start, concat("expected a matrix of ", size(), " rows, found ", rows.size()));
    PositionTable reached = vectors();
    return in.blame(start, [&] {
      return close_under(reached, {entries_of(rows, scalars_)}, scalars_).front();
    });
  }

  [[nodiscard]] std::string write(const Points& pieces) const override {
    std::string text = "[";
    Points row;
    for (Point basis = 0; basis < size(); ++basis) {
      const auto place =
          static_cast<std::size_t>(std::ranges::find(pieces, basis) - pieces.begin());
      const std::size_t point = place < pieces.size() ? place : basis;
      if (point >= vectors().size()) return {};
      vectors().read(point, row);
      text += (basis == 0 ? "[" : ",[") + notation::join_numbers(row, 0) + ']';
    }
    return text + ']';
  }

 private:
  [[nodiscard]] std::size_t size() const { return generators_.front().size(); }

  // Found again when they are first needed, since most runs never print a position.
  [[nodiscard]] const PositionTable& vectors() const {
    return vectors_.get([&] {
      PositionTable all = basis_vectors(size(), scalars_);
      close_under(all, generators_, scalars_);
      return all;
    });
  }

  std::vector<Matrix> generators_;
  Scalars scalars_;
  Lazy<PositionTable> vectors_;
};

}  // namespace

Scalars Scalars::field(Point size) {
  if (is_prime(size)) return modulo(size);
  return {size, std::make_shared<const FiniteField>(FiniteField::conway(size))};
}

bool Scalars::is_field() const { return field_ || factorise(size_).contains(size_); }

std::string Scalars::name() const {
  return field_ ? concat("over GF(", size_, ')') : concat("modulo ", size_);
}

Point Scalars::entry(std::int64_t number) const {
  const std::int64_t modulus = size_;
  if (!field_) return static_cast<Point>((number % modulus + modulus) % modulus);
  if (number <= -modulus || number >= modulus)
    throw InputError(
        concat("the elements of GF(", size_, ") are 0 to ", size_ - 1, ", found ", number));
  return number < 0 ? field_->negate(static_cast<Point>(-number)) : static_cast<Point>(number);
}

void act_on_vectors(const std::vector<MatrixMove>& matrices, const Scalars& scalars,
                    permutation::Definition& definition) {
  std::vector<Matrix> generators;
  generators.reserve(matrices.size());
  for (const MatrixMove& matrix : matrices) generators.push_back(entries_of(matrix.rows, scalars));
  PositionTable vectors = basis_vectors(generators.front().size(), scalars);
  for (Permutation& action : close_under(vectors, generators, scalars))
    definition.moves.push_back({matrices[definition.moves.size()].name, std::move(action)});
  definition.notation = std::make_shared<const MatrixNotation>(std::move(generators), scalars);
}

bool has_few_vectors(const std::vector<MatrixMove>& matrices, const Scalars& scalars,
                     std::size_t most) {
  PositionTable vectors = basis_vectors(matrices.front().rows.size(), scalars);
  std::vector<Matrix> generators;
  generators.reserve(matrices.size());
  for (const MatrixMove& matrix : matrices) generators.push_back(entries_of(matrix.rows, scalars));
  Points vector;
  for (std::size_t point = 0; point < vectors.size() && vectors.size() <= most; ++point) {
    vectors.read(point, vector);
    for (const Matrix& generator : generators) vectors.insert(times(vector, generator, scalars));
  }
  return vectors.size() <= most;
}

}  // namespace libgroup::detail::puzzle::matrix
