#include "families/equator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "families/equator_strategy.hpp"
#include "families/geometry.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

using Direction = BasicVector<double>;

// A band lists its pieces from the one at `from`, 30 degrees at a time towards `towards`.
struct Band {
  std::array<Point, 12> pieces;
  Direction from;
  Direction towards;
};

constexpr Direction north{0, 0, 1};
constexpr Direction meridian{1, 0, 0};  // piece 4
constexpr std::array<Band, 3> bands{{
    {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, north, meridian},
    {{1, 13, 14, 15, 16, 17, 7, 18, 19, 20, 21, 22}, north, {0, 1, 0}},
    {{4, 30, 29, 20, 28, 27, 10, 26, 25, 15, 24, 23}, meridian, {0, -1, 0}},
}};

Direction turn(const Band& band, Direction v, std::size_t places) {
  const double angle = static_cast<double>(places) * std::numbers::pi / 6;
  const double along = dot(v, band.from);
  const double across = dot(v, band.towards);
  return v + (along * (std::cos(angle) - 1) - across * std::sin(angle)) * band.from +
         (along * std::sin(angle) + across * (std::cos(angle) - 1)) * band.towards;
}

// The tangents of a piece that its four orientations point along, all of one length.
std::array<Direction, 4> tangents(Direction centre) {
  const double height = dot(centre, north);
  std::array<Direction, 4> result{std::abs(height) > 0.99 ? -height * meridian
                                                          : north + -height * centre};
  for (std::size_t i = 1; i < 4; ++i) result[i] = cross(result[i - 1], centre);
  return result;
}

// Orientations are 90 degrees apart, so rounding errors cannot change which is nearest.
Permutation move(const Band& band, std::size_t orientations) {
  Perm perm = identity(equator_pieces * orientations);
  for (std::size_t i = 0; i < 12; ++i) {
    const auto before = tangents(turn(band, band.from, i));
    const auto after = tangents(turn(band, band.from, i + 1));
    for (std::size_t n = 0; n < orientations; ++n) {
      const Direction turned = turn(band, before[n], 1);
      const auto nearest = static_cast<std::size_t>(
          std::ranges::max_element(after, {}, [&](Direction d) { return dot(d, turned); }) -
          after.begin());
      perm[(band.pieces[i] - 1) * orientations + n] = static_cast<Point>(
          (band.pieces[(i + 1) % 12] - 1) * orientations + nearest % orientations);
    }
  }
  return to_permutation(std::move(perm));
}

// As in Joyner's pictures, only a piece that is at home shows its orientation: `7/2`.
std::string label(const std::string& first, Point place) {
  const std::size_t point = std::stoul(first) - 1;
  const std::size_t twist = (4 - point % 4) % 4;
  if (point / 4 + 1 != place || twist == 0) return std::to_string(point / 4 + 1);
  return concat(place, '/', twist);
}

std::string mercator(const std::vector<std::string>& shown, std::size_t orientations,
                     bool coloured) {
  const auto cell = [&](Point place) {
    const std::string& first = shown[(place - 1) * orientations];
    return orientations == 1 || coloured ? first : label(first, place);
  };
  std::string picture;
  for (std::size_t row = 0; row <= 6; ++row) {
    std::array<Point, 12> places{};
    for (std::size_t east = 0; row == 3 && east < 12; ++east)
      places[east] = bands[2].pieces[(12 - east) % 12];
    for (std::size_t band = 0; band < 2; ++band) {
      places[3 * band] = bands[band].pieces[row];
      places[3 * band + 6] = bands[band].pieces[(12 - row) % 12];
    }
    std::string line;
    for (const Point place : places) {
      line += right_aligned(place == 0 ? "" : ' ' + cell(place), 5);
    }
    picture += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return picture;
}

}  // namespace

Puzzle equator(bool oriented) {
  const std::size_t orientations = oriented ? 4 : 1;
  puzzle::permutation::Definition definition;
  std::vector<Permutation> turns;
  for (const Band& band : bands) {
    turns.push_back(move(band, orientations));
    definition.moves.push_back({concat('r', turns.size()), turns.back()});
  }
  definition.picture = [=](const auto& shown, bool coloured) {
    return mercator(shown, orientations, coloured);
  };
  if (oriented)
    definition.strategy = [=](const puzzle::SolveRequest& request, const Budget& budget) {
      return joyner_strategy(turns, request, budget);
    };
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::families
