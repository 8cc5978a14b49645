#include "puzzle/permutation/palette.hpp"

#include <cassert>
#include <charconv>
#include <numeric>

#include <libgroup/error.hpp>

#include "notation/labels.hpp"
#include "perm/perm.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle::permutation {

std::vector<std::string> read_colours(notation::Scanner& in, std::size_t degree) {
  const std::size_t start = in.offset();
  const std::vector<notation::Label> labels = notation::read_labels(in, degree);
  if (labels.size() < degree) {
    in.fail(start,
            concat("expected a colour for each of ", degree, " points, found ", labels.size()));
  }
  in.blame(start, [&] { check_degree(labels.size()); });
  std::vector<std::string> colours;
  colours.reserve(labels.size());
  for (const notation::Label& label : labels) colours.push_back(in.written(label.text));
  return colours;
}

Palette::Palette(const std::vector<std::string>& colours) {
  for (const std::string& colour : colours) {
    const auto [entry, is_new] =
        numbers_.emplace(notation::Scanner{colour, {}}.rest(), names_.size());
    if (is_new) names_.push_back(colour);
    solved_.push_back(entry->second);
  }
  counts_.resize(names_.size());
  for (const Point colour : solved_) ++counts_[colour];
  for (const std::string& name : names_) {
    Point number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (std::to_string(number) == name) shown_.push_back(number);
  }
  if (shown_.size() < names_.size()) {
    shown_.resize(names_.size());
    std::iota(shown_.begin(), shown_.end(), Point{1});
  }
  for (Point colour = 0; colour < shown_.size(); ++colour) by_shown_[shown_[colour]] = colour;
}

Point Palette::take(Point colour, std::vector<std::size_t>& left) const {
  if (left[colour]-- > 0) return colour;
  throw InputError(concat("too many points have colour ", quote(names_[colour]),
                          ": the puzzle has ", counts_[colour]));
}

std::map<Point, std::string> Palette::names_by_number() const {
  std::map<Point, std::string> result;
  for (const auto& [number, colour] : by_shown_) result[number] = names_[colour];
  return result;
}

Points Palette::to_numbers(const space::StateVector& position) const {
  return product(position, shown_);
}

space::StateVector Palette::from_numbers(std::span<const Point> numbers) const {
  assert(numbers.size() == solved_.size());
  std::vector<std::size_t> left = counts_;
  space::StateVector position;
  position.reserve(numbers.size());
  for (const Point number : numbers) {
    const auto found = by_shown_.find(number);
    if (found == by_shown_.end()) throw InputError(concat("the puzzle has no colour ", number));
    position.push_back(take(found->second, left));
  }
  return position;
}

space::StateVector Palette::read(notation::Scanner& in) const {
  const std::size_t start = in.offset();
  const std::vector<notation::Label> labels = notation::read_labels(in, solved_.size());
  if (labels.size() != solved_.size()) {
    in.fail(start, concat("expected a colour for each of ", solved_.size(), " points, found ",
                          labels.size()));
  }
  std::vector<std::size_t> left = counts_;
  space::StateVector position;
  for (const notation::Label& label : labels) {
    const auto found = numbers_.find(label.text);
    if (found == numbers_.end())
      in.fail(label.offset, "the puzzle has no colour " + quote(label.text));
    position.push_back(in.blame(label.offset, [&] { return take(found->second, left); }));
  }
  return position;
}

std::string Palette::format(const space::StateVector& position) const {
  std::string text;
  for (const Point colour : position) {
    if (!text.empty()) text += ',';
    text += name(colour);
  }
  return text;
}

}  // namespace libgroup::detail::puzzle::permutation
