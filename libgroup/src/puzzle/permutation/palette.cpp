#include "puzzle/permutation/palette.hpp"

#include <algorithm>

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
  for (const notation::Label& label : labels) colours.emplace_back(label.text);
  return colours;
}

Palette::Palette(const std::vector<std::string>& colours) {
  for (const std::string& colour : colours) {
    const auto [entry, is_new] = numbers_.emplace(colour, names_.size());
    if (is_new) names_.push_back(colour);
    solved_.push_back(entry->second);
  }
}

space::StateVector Palette::read(notation::Scanner& in) const {
  const std::size_t start = in.offset();
  const std::vector<notation::Label> labels = notation::read_labels(in, solved_.size());
  if (labels.size() != solved_.size()) {
    in.fail(start, concat("expected a colour for each of ", solved_.size(), " points, found ",
                          labels.size()));
  }
  std::vector<std::size_t> left(names_.size());
  for (const Point colour : solved_) ++left[colour];
  space::StateVector position;
  for (const notation::Label& label : labels) {
    const auto found = numbers_.find(label.text);
    if (found == numbers_.end())
      in.fail(label.offset, "the puzzle has no colour " + quote(label.text));
    if (left[found->second]-- == 0) {
      in.fail(label.offset,
              concat("too many points have colour ", quote(label.text), ": the puzzle has ",
                     std::ranges::count(solved_, found->second)));
    }
    position.push_back(found->second);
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
