#include "puzzle/matrix/matrix_graph.hpp"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::puzzle::matrix {
namespace {

std::size_t bits_of(const Integer& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

// A word's entries are at most those of the same power of a matrix that bounds all the steps.
Integer modulus_for(std::span<const IntegerMatrix> steps, std::size_t size, std::size_t depth) {
  constexpr std::size_t most_bits = 1U << 14U;
  IntegerMatrix bound = identity_matrix(size);
  const auto raise_to = [&](IntegerMatrix& target, const IntegerMatrix& other) {
    for (std::size_t i = 0; i < size * size; ++i)
      target[i / size][i % size] =
          std::max<Integer>(target[i / size][i % size], abs(other[i / size][i % size]));
  };
  const auto bits = [&] {
    std::size_t most = 1;
    for (std::size_t i = 0; i < size * size; ++i)
      most = std::max(most, bits_of(bound[i / size][i % size]));
    if (most <= most_bits) return most;
    throw LimitError(concat("at depth ", depth, " the entries may have over ", most_bits,
                            " bits, which is the limit"));
  };
  std::vector<IntegerMatrix> sizes;
  for (const IntegerMatrix& step : steps)
    raise_to(sizes.emplace_back(size, std::vector<Integer>(size)), step);
  // The neighbours of the last layer are made too.
  for (int digit = static_cast<int>(std::bit_width(depth)); digit >= 0; --digit) {
    if (digit > 0) bound = exact_product(bound, bound);
    const IntegerMatrix before = bound;
    for (std::size_t i = 0; (digit == 0 || (depth >> (digit - 1) & 1U) != 0) && i < sizes.size();
         ++i)
      raise_to(bound, exact_product(before, sizes[i]));
    bits();
  }
  return Integer{1} << (bits() + 1);
}

// A position is the entries of the kept rows, each as a few digits with the lowest first.
template <class Number>
class MatrixGraph final : public space::CountingGraph {
 public:
  MatrixGraph(const MatrixGroup& steps, std::size_t size, Whole whole)
      : CountingGraph(std::move(whole)),
        modulus_(narrow(steps.modulus)),
        size_(size),
        digits_((bits_of(steps.modulus - 1) + max_digit_bits - 1) / max_digit_bits),
        digit_bits_((bits_of(steps.modulus - 1) + digits_ - 1) / digits_),
        root_(size / steps.block * size * digits_) {
    for (std::size_t row = 0; row < size / steps.block; ++row)
      root_[(row * size + row * steps.block) * digits_] = 1;
    content_ = {'m', size, steps.block};
    put_list(content_, steps.modulus.get_str());
    for (const IntegerMatrix& step : steps.moves)
      forward_.push_back(columns_of(reduced(step, steps.modulus)));
    for (const IntegerMatrix& step : steps.inverses)
      backward_.push_back(columns_of(reduced(step, steps.modulus)));
  }

  [[nodiscard]] const space::StateVector& root() const override { return root_; }
  [[nodiscard]] std::size_t steps() const override { return forward_.size(); }
  [[nodiscard]] std::size_t label_count() const override { return std::size_t{1} << digit_bits_; }
  [[nodiscard]] Record content() const override { return content_; }

  std::optional<Syllable> advance(space::StateVector& position, std::size_t step) const override {
    multiply(position, forward_[step]);
    return Syllable{step, 1};
  }

  bool retreat(space::StateVector& position, std::size_t index) const override {
    multiply(position, backward_[index]);
    return true;
  }

 private:
  static constexpr std::size_t max_digit_bits = 16;  // A search keeps tables by label.

  // One that differs from the identity's.
  struct Column {
    std::size_t index;
    std::vector<std::pair<std::size_t, Number>> entries{};  // by row, and not 0
  };

  static Number narrow(const Integer& number) {
    if constexpr (std::is_same_v<Number, Integer>) {
      return number;
    } else {
      return number.get_ui();
    }
  }

  std::vector<Column> columns_of(const IntegerMatrix& matrix) {
    std::vector<Column> columns;
    for (std::size_t index = 0; index < size_; ++index) {
      Column column{index};
      for (std::size_t row = 0; row < size_; ++row) {
        if (matrix[row][index] == 0) continue;
        column.entries.emplace_back(row, narrow(matrix[row][index]));
        content_.insert(content_.end(), {row, index});
        put_list(content_, matrix[row][index].get_str());
      }
      if (column.entries.size() > 1 || matrix[index][index] != 1)
        columns.push_back(std::move(column));
    }
    return columns;
  }

  void multiply(space::StateVector& position, std::span<const Column> columns) const {
    thread_local std::vector<Number> sums;
    thread_local Number entry;
    sums.resize(columns.size());
    for (Point* row = position.data(); row != position.data() + position.size();
         row += size_ * digits_) {
      for (std::size_t i = 0; i < columns.size(); ++i) {
        sums[i] = 0;
        for (const auto& [index, factor] : columns[i].entries) {
          entry = 0;
          for (std::size_t digit = digits_; digit-- > 0;)
            (entry <<= digit_bits_) += row[index * digits_ + digit];
          if (entry != 0) (sums[i] += entry * factor) %= modulus_;
        }
      }
      for (std::size_t i = 0; i < columns.size(); ++i) {
        for (std::size_t digit = 0; digit < digits_; ++digit, sums[i] >>= digit_bits_)
          row[columns[i].index * digits_ + digit] =
              static_cast<Point>(low_bits(sums[i]) % label_count());
      }
    }
  }

  static std::uint64_t low_bits(std::uint64_t number) { return number; }
  static std::uint64_t low_bits(const Integer& number) { return number.get_ui(); }

  Number modulus_;
  std::size_t size_;
  std::size_t digits_;  // of an entry
  std::size_t digit_bits_;
  space::StateVector root_;
  Record content_;
  std::vector<std::vector<Column>> forward_;
  std::vector<std::vector<Column>> backward_;
};

}  // namespace

std::unique_ptr<space::StateGraph> make_matrix_ball(const MatrixGroup& group, bool directed,
                                                    std::size_t depth,
                                                    space::CountingGraph::Whole whole) {
  const std::size_t size = group.moves.front().size();
  MatrixGroup steps{.modulus = group.modulus, .block = group.block};
  const auto add = [&](const IntegerMatrix& step, const IntegerMatrix& inverse) {
    if (step == identity_matrix(size) || std::ranges::count(steps.moves, step) > 0) return;
    steps.moves.push_back(step);
    steps.inverses.push_back(inverse);
  };
  for (std::size_t i = 0; i < group.moves.size(); ++i) {
    add(group.moves[i], group.inverses[i]);
    if (!directed) add(group.inverses[i], group.moves[i]);
  }
  if (group.modulus == 0) steps.modulus = modulus_for(steps.inverses, size, depth);
  if (steps.modulus <= Integer{1} << 32)
    return std::make_unique<MatrixGraph<std::uint64_t>>(steps, size, std::move(whole));
  return std::make_unique<MatrixGraph<Integer>>(steps, size, std::move(whole));
}

}  // namespace libgroup::detail::puzzle::matrix
