#include "space/cascade/cascade.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

namespace libgroup::detail::space::cascade {
namespace {

template <class T>
std::uint32_t intern(std::vector<T>& list, const T& item) {
  const auto number = static_cast<std::uint32_t>(std::ranges::find(list, item) - list.begin());
  if (number == list.size()) list.push_back(item);
  return number;
}

}  // namespace

OrbitMoves::OrbitMoves(const ranked::PieceOrbit& orbit)
    : kind_of(orbit.kind_of), symbol_maps{identity(orbit.symbols.size())} {
  for (std::size_t kind = 0; kind <= orbit.counts.size(); ++kind)
    first_symbols.push_back(
        static_cast<Point>(std::ranges::lower_bound(kind_of, kind) - kind_of.begin()));
}

void OrbitMoves::add(std::span<const ranked::PieceImage> move) {
  std::vector<Point>& letter = letters.emplace_back();
  for (const ranked::PieceImage& image : move)
    letter.push_back(
        static_cast<Point>(image.place + max_places * intern(symbol_maps, image.symbols)));
}

bool OrbitMoves::twists_alike() const {
  const Point twists = first_symbols[1];
  for (Point symbol = 0; symbol < kind_of.size(); ++symbol) {
    const Point twist = symbol % twists;
    if (kind_of[symbol] != symbol / twists) return false;
    for (const Perm& map : symbol_maps) {
      if (map[symbol] != symbol - twist + map[twist]) return false;
    }
  }
  return twists > 1 && kind_of.size() % twists == 0;
}

std::optional<Cascade> Cascade::build(std::vector<OrbitMoves> orbits, std::vector<Stage> stages,
                                      Arrangement root, std::size_t most_arrows) {
  Cascade result;
  std::vector<Letter> letters;
  for (std::size_t move = 0; move < orbits.front().letters.size(); ++move) {
    Letter letter;
    for (const OrbitMoves& orbit : orbits)
      letter.insert(letter.end(), orbit.letters[move].begin(), orbit.letters[move].end());
    result.first_letters_.push_back(intern(letters, letter));
  }
  result.orbits_ = std::move(orbits);
  result.stages_ = std::move(stages);
  result.root_ = root;
  while (result.values_.size() < result.stages_.size()) {
    if (!result.add_stage(root, letters, most_arrows)) return std::nullopt;
  }
  result.letter_counts_.push_back(1);
  return result;
}

StateVector Cascade::take(Stage stage, StateVector& symbols) const {
  const OrbitMoves& orbit = orbits_[stage.orbit];
  StateVector labels;
  if (stage.kind == Stage::twists) {
    for (Point& symbol : symbols) symbol -= labels.emplace_back(symbol % orbit.first_symbols[1]);
    return labels;
  }
  const auto is_taken = [&](Point symbol) { return orbit.kind_of[symbol] == stage.kind; };
  for (const Point symbol : symbols) labels.push_back(is_taken(symbol) ? symbol + 1 : 0);
  std::erase_if(symbols, is_taken);
  return labels;
}

void Cascade::move(Stage stage, const StateVector& labels, std::span<const Point> part,
                   StateVector& moved, Letter& next) const {
  const std::vector<Perm>& maps = orbits_[stage.orbit].symbol_maps;
  if (stage.kind == Stage::twists) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      moved[part[i] % max_places] = maps[part[i] / max_places][labels[i]];
      next.push_back(part[i] % max_places);
    }
    return;
  }
  for (std::size_t i = 0; i < labels.size(); ++i)
    moved[part[i] % max_places] =
        labels[i] == 0 ? 0 : maps[part[i] / max_places][labels[i] - 1] + 1;
  std::array<Point, max_places> taken;  // before each place
  for (Point i = 0, count = 0; i < labels.size(); count += moved[i++] != 0 ? 1 : 0)
    taken[i] = count;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == 0) next.push_back(part[i] - taken[part[i] % max_places]);
  }
}

// The digits are those that the letters reach from the root's, in the order in which they are met.
bool Cascade::add_stage(Arrangement& left, std::vector<Letter>& letters,
                        std::size_t& spare_arrows) {
  const Stage stage = stages_[values_.size()];
  const auto length_before = [&](std::size_t orbit) {
    return std::transform_reduce(left.begin(), left.begin() + static_cast<std::ptrdiff_t>(orbit),
                                 std::size_t{0}, std::plus{}, std::mem_fn(&StateVector::size));
  };
  const std::size_t start = length_before(stage.orbit);
  StateVector labels = take(stage, left[stage.orbit]);
  PositionTable& values =
      values_.emplace_back(labels.size(), orbits_[stage.orbit].kind_of.size() + 1);
  values.insert(labels);
  // An orbit that is done leaves the letters, so that more of them become one.
  if (std::ranges::count(std::span{stages_}.subspan(values_.size()), stage.orbit, &Stage::orbit) ==
      0)
    left[stage.orbit].clear();
  std::size_t maps = 1;
  for (const OrbitMoves& orbit : orbits_) maps = std::max(maps, orbit.symbol_maps.size());
  PositionTable next_letters{length_before(left.size()), max_places * maps};

  std::vector<Arrow>& arrows = arrows_.emplace_back();
  StateVector moved(labels.size());
  Letter next;
  for (std::size_t value = 0; value < values.size(); ++value) {
    if (values.size() * letters.size() > spare_arrows) return false;
    values.read(value, labels);
    for (const std::span<const Point> letter : letters) {
      next.assign(letter.data(), letter.data() + start);
      move(stage, labels, letter.subspan(start, labels.size()), moved, next);
      next.resize(start + left[stage.orbit].size());
      next.insert(next.end(), letter.data() + start + labels.size(), letter.data() + letter.size());
      arrows.push_back({static_cast<std::uint32_t>(values.insert(moved).first),
                        static_cast<std::uint32_t>(next_letters.insert(next).first)});
    }
  }
  spare_arrows -= arrows.size();
  letter_counts_.push_back(letters.size());
  if (next_letters.size() > spare_arrows / 2 + 1) return false;
  letters.resize(next_letters.size());
  for (std::size_t i = 0; i < letters.size(); ++i) next_letters.read(i, letters[i]);
  return true;
}

std::size_t Cascade::arrows() const {
  std::size_t count = 0;
  for (const std::vector<Arrow>& table : arrows_) count += table.size();
  return count;
}

Integer Cascade::size(std::size_t from, std::size_t to) const {
  Integer product = 1;
  for (; from < to; ++from) product *= radix(from);
  return product;
}

std::vector<std::size_t> Cascade::digits(Arrangement arrangement) const {
  std::vector<std::size_t> result;
  for (const Stage stage : stages_)
    result.push_back(values_[result.size()].find(take(stage, arrangement[stage.orbit])).value());
  return result;
}

// Backwards, from the kind that has no stage, which is the same in every arrangement.
Arrangement Cascade::arrangement(std::span<const std::size_t> digits) const {
  Arrangement result = root_;
  for (const Stage stage : stages_) take(stage, result[stage.orbit]);
  StateVector labels;
  for (std::size_t i = stages_.size(); i-- > 0;) {
    values_[i].read(digits[i], labels);
    auto rest = result[stages_[i].orbit].begin();
    for (Point& label : labels) {
      if (stages_[i].kind == Stage::twists) {
        label += *rest++;
      } else {
        label = label == 0 ? *rest++ : label - 1;
      }
    }
    result[stages_[i].orbit] = labels;
  }
  return result;
}

}  // namespace libgroup::detail::space::cascade
