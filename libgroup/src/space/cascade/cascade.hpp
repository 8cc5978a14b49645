// An arrangement of pieces as a list of digits, which a move changes one after another.
//
// Each stage's digit says where the pieces of one kind lie among the places that the earlier stages
// have left, or how the pieces of an orbit are twisted. A move comes to a stage as a letter: what
// it does to the places that are left, in their order. A table gives the new digit, and the letter
// for the next stage. If the order of the places suits the moves, the letters stay few.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "space/ranked/pieces.hpp"
#include "support/position_table.hpp"

namespace libgroup::detail::space::cascade {

inline constexpr std::size_t max_places = 64;

/// In an orbit whose twists have a stage, that comes first. Every kind has one, but that the last
/// needs none if it shows no twist.
struct Stage {
  static constexpr std::size_t twists = SIZE_MAX;

  std::size_t orbit;
  std::size_t kind;  ///< Or `twists`.

  friend bool operator==(const Stage&, const Stage&) = default;
};

/// What the moves do to one orbit.
struct OrbitMoves {
  explicit OrbitMoves(const ranked::PieceOrbit& orbit);

  void add(std::span<const ranked::PieceImage> move);

  /// Whether the pieces have twists, which change alike whatever their kinds.
  [[nodiscard]] bool twists_alike() const;

  std::vector<std::size_t> kind_of;  ///< By symbol.
  std::vector<Point> first_symbols;  ///< By kind, and then their number.
  std::vector<Perm> symbol_maps;     ///< The identity first.
  /// By move and place: the new place, plus `max_places` times the number of the symbol map.
  std::vector<std::vector<Point>> letters;
};

/// The symbol in each place of each orbit.
using Arrangement = std::vector<StateVector>;

class Cascade {
 public:
  struct Arrow {
    std::uint32_t value;
    std::uint32_t letter;
  };

  /// Nothing if the tables need more than `most_arrows`. The root's digits are all 0.
  static std::optional<Cascade> build(std::vector<OrbitMoves> orbits, std::vector<Stage> stages,
                                      Arrangement root, std::size_t most_arrows);

  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  [[nodiscard]] std::size_t arrows() const;

  /// The number of letters that come to a stage, or 1 after the last.
  [[nodiscard]] std::size_t letters(std::size_t stage) const { return letter_counts_[stage]; }
  [[nodiscard]] std::uint32_t first_letter(std::size_t move) const { return first_letters_[move]; }

  // The digits of the stages `from` to `to - 1` make one number, with the first the lowest.

  [[nodiscard]] std::size_t radix(std::size_t stage) const { return values_[stage].size(); }
  [[nodiscard]] Integer size(std::size_t from, std::size_t to) const;

  /// Requires a size below 2^32.
  [[nodiscard]] Arrow follow(std::size_t from, std::size_t to, Arrow arrow) const {
    std::uint32_t result = 0;
    for (std::uint32_t stride = 1; from < to; ++from) {
      const auto digits = static_cast<std::uint32_t>(radix(from));
      const Arrow next = arrows_[from][arrow.value % digits * letters(from) + arrow.letter];
      arrow = {arrow.value / digits, next.letter};
      result += stride * next.value;
      stride *= digits;
    }
    return {result, arrow.letter};
  }

  /// Requires an arrangement that the moves reach.
  [[nodiscard]] std::vector<std::size_t> digits(Arrangement arrangement) const;
  [[nodiscard]] Arrangement arrangement(std::span<const std::size_t> digits) const;

 private:
  using Letter = std::vector<Point>;

  // A stage's digit is a label for each place that is left: a twist, or else the symbol plus 1 of
  // a piece that it takes and 0 for the others. This finds it, and leaves what remains.
  StateVector take(Stage stage, StateVector& symbols) const;

  // Moves a digit by one orbit's part of a letter, and appends the part for the next stage.
  void move(Stage stage, const StateVector& labels, std::span<const Point> part, StateVector& moved,
            Letter& next) const;

  bool add_stage(Arrangement& left, std::vector<Letter>& letters, std::size_t& spare_arrows);

  std::vector<OrbitMoves> orbits_;
  std::vector<Stage> stages_;
  std::vector<PositionTable> values_;       // by stage
  std::vector<std::vector<Arrow>> arrows_;  // by stage, then digit and letter
  std::vector<std::size_t> letter_counts_;
  std::vector<std::uint32_t> first_letters_;
  Arrangement root_;
};

}  // namespace libgroup::detail::space::cascade
