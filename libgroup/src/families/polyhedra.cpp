#include "families/polyhedra.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <utility>

#include "families/geometry.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::families {
namespace {

using Axis = BasicVector<double>;  // x points right, y up and z to the front

Axis unit_axis(Axis v) { return 1 / std::sqrt(dot(v, v)) * v; }
bool coincide(Axis a, Axis b) { return dot(a + -1.0 * b, a + -1.0 * b) < 1e-6; }

// On the unit sphere, by its height and by its angle from the front towards the right.
Axis on_sphere(double height, double turns) {
  const double radius = std::sqrt(1 - height * height);
  const double angle = 2 * std::numbers::pi * turns;
  return {radius * std::sin(angle), height, radius * std::cos(angle)};
}

// A piece is a point in space, and a sticker is a piece and one of its faces.
class Solid {
 public:
  /// `has(piece, face)` says where there is a sticker. Those of the `held` pieces come last.
  template <class Has>
  Solid(const std::vector<Axis>& face_normals, const std::vector<Axis>& pieces,
        const std::vector<Axis>& held, const Has& has) {
    for (const std::vector<Axis>* const kind : {&pieces, &held}) {
      degree_ = stickers_.size();
      for (const Axis normal : face_normals) {
        for (const Axis piece : *kind) {
          if (has(piece, normal)) stickers_.emplace_back(piece, normal);
        }
      }
    }
  }

  /// Turns the pieces that lie further than `cut` along a unit axis, clockwise as seen from its
  /// tip.
  [[nodiscard]] Permutation turn(Axis axis, double turns, double cut = -9) const {
    const double cosine = std::cos(2 * std::numbers::pi * turns);
    const double sine = std::sin(2 * std::numbers::pi * turns);
    const auto rotate = [&](Axis v) {
      return cosine * v + sine * cross(v, axis) + (1 - cosine) * dot(v, axis) * axis;
    };
    Perm perm = identity(stickers_.size());
    for (std::size_t i = 0; i < perm.size(); ++i) {
      if (dot(stickers_[i].first, axis) < cut) continue;
      const Axis piece = rotate(stickers_[i].first);
      const Axis normal = rotate(stickers_[i].second);
      const auto image = std::ranges::find_if(stickers_, [&](const auto& sticker) {
        return coincide(sticker.first, piece) && coincide(sticker.second, normal);
      });
      assert(image != stickers_.end());
      perm[i] = static_cast<Point>(image - stickers_.begin());
    }
    return to_permutation(std::move(perm));
  }

  /// `further` are the other moves that words may have, and `rotations` generate all rotations.
  [[nodiscard]] Puzzle puzzle(std::vector<Move> moves, std::vector<Move> further,
                              std::vector<Permutation> rotations) const {
    puzzle::permutation::Definition definition{
        .moves = std::move(moves), .metric = Metric::htm, .degree = degree_};
    definition.grip.held_points = stickers_.size() - degree_;
    definition.grip.colours.assign(definition.grip.held_points, "-");
    for (const Move& move : further) definition.grip.names.push_back(move.name);
    definition.grip.move = [further = std::move(further)](std::size_t i) {
      return further[i].permutation;
    };
    definition.grip.rotations = [rotations = std::move(rotations)] {
      return puzzle::permutation::all_rotations(rotations);
    };
    return make_puzzle(std::move(definition));
  }

 private:
  std::vector<std::pair<Axis, Axis>> stickers_;
  std::size_t degree_ = 0;
};

}  // namespace

// Each face lies opposite a vertex. A tip is a piece twice as far out as the one under it.
Puzzle pyraminx(bool with_tips) {
  const std::vector<Axis> vertices{{0, 1, 0},
                                   on_sphere(-1.0 / 3, -1.0 / 6),
                                   on_sphere(-1.0 / 3, 1.0 / 6),
                                   on_sphere(-1.0 / 3, 0.5)};
  std::vector<Axis> normals;
  std::vector<Axis> pieces;
  for (std::size_t i = 0; i < 4; ++i) {
    normals.push_back(-1.0 * vertices[3 - i]);
    pieces.push_back(vertices[i]);
    if (with_tips) pieces.push_back(2.0 * vertices[i]);
    for (std::size_t j = 0; j < i; ++j) pieces.push_back(vertices[i] + vertices[j]);
  }
  const Solid solid{
      normals, pieces, {}, [](Axis piece, Axis normal) { return dot(piece, normal) > 0; }};
  std::vector<Move> moves;
  std::vector<Move> tips;
  for (std::size_t i = 0; i < 4; ++i) {
    moves.push_back({{"ULRB"[i]}, solid.turn(vertices[i], 1.0 / 3, 0.5)});
    tips.push_back({{"ulrb"[i]}, solid.turn(vertices[i], 1.0 / 3, 1.5)});
  }
  // Without tips, a scramble may still turn them.
  if (with_tips) std::ranges::copy(std::exchange(tips, {}), std::back_inserter(moves));
  return solid.puzzle(std::move(moves), std::move(tips), {});
}

Puzzle skewb() {
  const std::vector<Axis> normals{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1},
                                  {1, 0, 0}, {0, 0, -1}, {0, -1, 0}};
  std::vector<Axis> pieces = normals;
  for (unsigned i = 1; i < 8; ++i)
    pieces.push_back({i % 2 == 0 ? 1.0 : -1.0, i < 4 ? 1.0 : -1.0, i % 4 < 2 ? 1.0 : -1.0});
  const Solid solid{normals, pieces, {{1, 1, 1}}, [](Axis piece, Axis normal) {
                      return dot(piece, normal) > 0.5;
                    }};
  const auto about = [&](const char* name, Axis corner) {
    return Move{name, solid.turn(unit_axis(corner), 1.0 / 3, 0)};
  };
  const Move x{"x", solid.turn({1, 0, 0}, 0.25)};
  const Move y{"y", solid.turn({0, 1, 0}, 0.25)};
  return solid.puzzle({about("R", {1, -1, -1}), about("U", {-1, 1, -1}), about("L", {-1, -1, 1}),
                       about("B", {-1, -1, -1})},
                      {about("F", {1, 1, 1}),
                       about("D", {1, -1, 1}),
                       about("UL", {-1, 1, 1}),
                       about("UR", {1, 1, -1}),
                       x,
                       y,
                       {"z", solid.turn({0, 0, 1}, 0.25)}},
                      {x.permutation, y.permutation});
}

// An edge lies between two faces that touch, and a corner between three.
Puzzle megaminx() {
  const std::vector<std::string> names{"U",  "F",   "R", "BR",  "BL", "L",
                                       "DR", "DBR", "B", "DBL", "DL", "D"};
  const double height = 1 / std::sqrt(5.0);
  std::vector<Axis> normals{{0, 1, 0}};
  for (int i = 0; i < 10; ++i)
    normals.push_back(i < 5 ? on_sphere(height, i / 5.0) : on_sphere(-height, (i + 0.5) / 5));
  normals.push_back({0, -1, 0});
  const auto touch = [&](std::size_t a, std::size_t b) { return dot(normals[a], normals[b]) > 0; };
  std::vector<Axis> pieces;
  for (std::size_t a = 0; a < normals.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (!touch(a, b)) continue;
      pieces.push_back(unit_axis(normals[a] + normals[b]));
      for (std::size_t c = 0; c < b; ++c) {
        if (touch(a, c) && touch(b, c))
          pieces.push_back(unit_axis(normals[a] + normals[b] + normals[c]));
      }
    }
  }
  constexpr double cut = 0.7;  // A face's own pieces lie at 0.79 or more, and the next at 0.53.
  const Solid solid{normals, pieces, normals,
                    [](Axis piece, Axis normal) { return dot(piece, normal) > cut; }};
  std::vector<Move> moves;
  for (std::size_t i = 0; i < names.size(); ++i)
    moves.push_back({names[i], solid.turn(normals[i], 0.2, cut)});
  // They turn all but the face L, or all but U, by two fifths.
  const Permutation right = solid.turn(-1.0 * normals[5], 0.4, -cut);
  const Permutation down = solid.turn(normals.back(), 0.4, -cut);
  const Permutation y = solid.turn(normals.front(), 0.2);
  return solid.puzzle(
      std::move(moves),
      {{"R++", right}, {"R--", right.inverse()}, {"D++", down}, {"D--", down.inverse()}, {"y", y}},
      {y, solid.turn(normals[1], 0.2)});
}

}  // namespace libgroup::detail::families
