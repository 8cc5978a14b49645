#include <libgroup/puzzle.hpp>

#include <libgroup/error.hpp>

#include "puzzle/puzzle_kind.hpp"

#include "support/text.hpp"

namespace libgroup {
namespace {

const Word& checked(const Word& word, const detail::puzzle::PuzzleKind& model) {
  const std::size_t moves = model.alphabet().names().size();
  for (const Syllable& syllable : word) {
    if (syllable.move >= moves) {
      throw InputError(detail::concat("a word has move index ", syllable.move,
                                      ", but the puzzle has ", moves, " moves"));
    }
  }
  return word;
}

}  // namespace

Puzzle Puzzle::with_moves(std::string_view words, Notation notation) const {
  return model_->with_moves(words, notation);
}

Puzzle Puzzle::with_colours(std::string_view labels) const { return model_->with_colours(labels); }

const std::vector<std::string>& Puzzle::move_names() const { return model_->alphabet().names(); }

std::vector<Permutation> Puzzle::generators() const { return model_->generators(); }

Metric Puzzle::metric() const { return model_->metric(); }

const std::vector<std::string>& Puzzle::notes() const { return model_->notes(); }

Integer Puzzle::positions(const Group& group) const { return model_->positions(group); }

Position Puzzle::solved() const { return Position{model_->solved()}; }

bool Puzzle::has_colours() const { return model_->has_colours(); }

bool Puzzle::points_are_pieces() const { return model_->points_are_pieces(); }

std::vector<Property> Puzzle::properties() const { return model_->properties(); }

std::optional<Position> Puzzle::start() const {
  if (auto labels = model_->start()) return Position{std::move(*labels)};
  return std::nullopt;
}

std::string Puzzle::draw(const Position& position) const {
  return model_->draw(model_->labels(position));
}

Position Puzzle::parse_position(std::string_view text) const {
  return Position{model_->parse_position(text)};
}

Position Puzzle::apply(const Position& position, std::string_view word, Notation notation) const {
  return Position{model_->apply(model_->labels(position), word, notation)};
}

Position Puzzle::apply(const Position& position, const Word& word) const {
  return Position{model_->apply(model_->labels(position), checked(word, *model_))};
}

std::string Puzzle::expand(std::string_view word, Notation notation) const {
  return model_->expand(word, notation);
}

Word Puzzle::inverse(const Word& word) const { return model_->inverse(checked(word, *model_)); }

std::string Puzzle::format(const Position& position) const {
  return model_->format(model_->labels(position));
}

std::string Puzzle::format(const Word& word) const {
  return model_->alphabet().format(checked(word, *model_));
}

}  // namespace libgroup
