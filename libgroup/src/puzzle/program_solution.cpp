#include "puzzle/program_solution.hpp"

#include <array>
#include <cassert>
#include <utility>

#include "puzzle/puzzle_solver.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle {
namespace {

class ProgramMoves final : public MoveSequence {
 public:
  ProgramMoves(Program program, std::size_t moves, words::WordMetric metric)
      : program_(std::move(program)), moves_(moves), metric_(std::move(metric)) {
    for (const Word& line : program_) {
      Measure measure;
      for (const Syllable& syllable : line) {
        measure.size += size(syllable);
        measure.lengths[0] += length(syllable);
        measure.lengths[1] += length({syllable.move, -syllable.exponent});
      }
      measures_.push_back(std::move(measure));
    }
  }

  [[nodiscard]] const Integer& length() const { return measures_.back().lengths[0]; }
  [[nodiscard]] const Program* program() const override { return &program_; }
  [[nodiscard]] Integer size() const override { return measures_.back().size; }

  [[nodiscard]] Syllable at(Integer index) const override {
    assert(index >= 0 && index < size());
    Syllable part = whole();
    while (part.move >= moves_) {
      index %= measures_[part.move - moves_].size;
      const Syllable outer = part;
      for (std::size_t i = 0; index >= size(part = item(outer, i)); ++i) index -= size(part);
    }
    return cheapest(part).front();
  }

  void for_each(const std::function<void(Syllable)>& visit) const override {
    spell(whole(), visit);
  }

 private:
  struct Measure {
    Integer size;
    std::array<Integer, 2> lengths;  // forwards and backwards, which differ in a directed metric
  };

  [[nodiscard]] Syllable whole() const { return {moves_ + program_.size() - 1, 1}; }

  // Empty for a power that is the identity.
  [[nodiscard]] Word cheapest(Syllable syllable) const {
    Word word;
    metric_.append(word, syllable);
    return word;
  }

  [[nodiscard]] Integer size(Syllable syllable) const {
    if (syllable.move < moves_) return cheapest(syllable).size();
    return measures_[syllable.move - moves_].size * std::abs(syllable.exponent);
  }

  [[nodiscard]] Integer length(Syllable syllable) const {
    if (syllable.move < moves_) return metric_.length(cheapest(syllable));
    return measures_[syllable.move - moves_].lengths.at(syllable.exponent < 0 ? 1 : 0) *
           std::abs(syllable.exponent);
  }

  // Of a line, or of its inverse.
  [[nodiscard]] Syllable item(Syllable line, std::size_t i) const {
    const Word& word = program_[line.move - moves_];
    if (line.exponent > 0) return word[i];
    return {word[word.size() - 1 - i].move, -word[word.size() - 1 - i].exponent};
  }

  void spell(Syllable syllable, const std::function<void(Syllable)>& visit) const {
    if (syllable.move < moves_) {
      for (const Syllable move : cheapest(syllable)) visit(move);
      return;
    }
    for (std::int64_t round = 0; round < std::abs(syllable.exponent); ++round) {
      for (std::size_t i = 0; i < program_[syllable.move - moves_].size(); ++i)
        spell(item(syllable, i), visit);
    }
  }

  Program program_;
  std::size_t moves_;
  words::WordMetric metric_;
  std::vector<Measure> measures_;
};

}  // namespace

Solution make_program_solution(Program program, std::size_t moves, words::WordMetric metric) {
  const auto sequence = std::make_shared<const ProgramMoves>(std::move(program), moves, metric);
  if (sequence->size() > longest_printed_word) return {sequence, sequence->length(), false};
  Word word;
  sequence->for_each([&](Syllable syllable) { metric.append(word, syllable); });
  return make_solution(std::move(word), metric.kind());
}

}  // namespace libgroup::detail::puzzle
