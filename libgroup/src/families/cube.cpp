#include "families/cube.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <memory>
#include <utility>

#include <libgroup/error.hpp>

#include "families/geometry.hpp"
#include "perm/perm.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

struct Face {
  char name;
  Vector normal;  // x points right, y up and z to the front
  Vector right;   // on the net
};

constexpr std::array<Face, 6> faces{{{'U', {0, 1, 0}, {1, 0, 0}},
                                     {'L', {-1, 0, 0}, {0, 0, 1}},
                                     {'F', {0, 0, 1}, {1, 0, 0}},
                                     {'R', {1, 0, 0}, {0, 0, -1}},
                                     {'B', {0, 0, -1}, {-1, 0, 0}},
                                     {'D', {0, -1, 0}, {1, 0, 0}}}};

const Face& face(char name) { return *std::ranges::find(faces, name, &Face::name); }

// A clockwise quarter turn of the layers `first` to `last`, counted from 1 from a face.
struct Turn {
  char face;
  int first;
  int last;
};

// Cubies have their centres at -(n-1), -(n-3), ..., n-1 on each axis.
class Stickers {
 public:
  Stickers(int n, CubePieces pieces)
      : n_(n), side_(static_cast<std::size_t>(n)), point_(6 * side_ * side_, no_point) {
    const auto number = [&](const auto& wanted) {
      for (std::size_t i = 0; i < point_.size(); ++i) {
        if (point_[i] != no_point || !wanted(cubie_of(i))) continue;
        point_[i] = static_cast<Point>(stickers_.size());
        stickers_.push_back(i);
      }
    };
    number([&](Vector cubie) { return belongs(cubie, pieces) && !is_held(cubie); });
    degree_ = stickers_.size();
    number([&](Vector cubie) { return is_held(cubie); });
    // The held corner needs places to go to, even on a cube of edges alone.
    if (n % 2 == 0) number([&](Vector cubie) { return belongs(cubie, CubePieces::corners); });
  }

  [[nodiscard]] std::size_t degree() const { return degree_; }

  [[nodiscard]] std::vector<std::string> colours(std::size_t first, std::size_t count) const {
    std::vector<std::string> result;
    for (std::size_t i = first; i < first + count; ++i) {
      result.emplace_back(1, face_of(stickers_[i]).name);
    }
    return result;
  }

  [[nodiscard]] Permutation permutation(Turn turn) const {
    const Vector axis = face(turn.face).normal;
    Perm perm = identity(stickers_.size());
    for (std::size_t point = 0; point < stickers_.size(); ++point) {
      const Vector cubie = cubie_of(stickers_[point]);
      const int layer = (n_ + 1 - dot(cubie, axis)) / 2;
      if (layer < turn.first || layer > turn.last) continue;
      perm[point] = point_[sticker_at(quarter_turn(cubie, axis),
                                      quarter_turn(face_of(stickers_[point]).normal, axis))];
    }
    return to_permutation(std::move(perm));
  }

 private:
  [[nodiscard]] const Face& face_of(std::size_t sticker) const {
    return faces.at(sticker / side_ / side_);
  }

  [[nodiscard]] Vector cubie_of(std::size_t sticker) const {
    const Face& on = face_of(sticker);
    const int row = static_cast<int>(sticker / side_ % side_);
    const int column = static_cast<int>(sticker % side_);
    return (n_ - 1) * on.normal + (2 * column + 1 - n_) * on.right +
           (2 * row + 1 - n_) * cross(on.right, on.normal);
  }

  [[nodiscard]] std::size_t sticker_at(Vector cubie, Vector normal) const {
    const auto* const on = std::ranges::find(faces, normal, &Face::normal);
    const int row = (dot(cubie, cross(on->right, normal)) + n_ - 1) / 2;
    const int column = (dot(cubie, on->right) + n_ - 1) / 2;
    return static_cast<std::size_t>(((on - faces.begin()) * n_ + row) * n_ + column);
  }

  [[nodiscard]] int outer_axes(Vector cubie) const {
    return static_cast<int>(std::ranges::count_if(std::array{cubie.x, cubie.y, cubie.z},
                                                  [&](int c) { return std::abs(c) == n_ - 1; }));
  }

  [[nodiscard]] bool belongs(Vector cubie, CubePieces pieces) const {
    return pieces == CubePieces::all ||
           outer_axes(cubie) == (pieces == CubePieces::corners ? 3 : 2);
  }

  [[nodiscard]] bool is_held(Vector cubie) const {
    if (n_ % 2 == 0) return cubie == Vector{1 - n_, 1 - n_, 1 - n_};
    return dot(cubie, cubie) == (n_ - 1) * (n_ - 1);
  }

  int n_;
  std::size_t side_;
  std::vector<Point> point_;           // by sticker
  std::vector<std::size_t> stickers_;  // by point
  std::size_t degree_ = 0;
};

std::string block_name(char face, int depth) {
  if (depth == 1) return {face};
  return depth == 2 ? concat(face, 'w') : concat(depth, face, 'w');
}

bool is_own_move(int n, char face, int depth) {
  if (n % 2 == 1) return 2 * depth < n;
  return depth < n && (face == 'U' || face == 'R' || face == 'F');
}

// All else that the WCA's and SiGN's notations can say.
std::vector<std::pair<std::string, Turn>> further_turns(int n) {
  std::vector<std::pair<std::string, Turn>> turns{
      {"x", {'R', 1, n}}, {"y", {'U', 1, n}}, {"z", {'F', 1, n}}};
  if (n % 2 == 1 && n > 1) {
    const int middle = (n + 1) / 2;
    turns.insert(
        turns.end(),
        {{"M", {'L', middle, middle}}, {"E", {'D', middle, middle}}, {"S", {'F', middle, middle}}});
  }
  for (const Face& on : faces) {
    for (int depth = 1; depth < n; ++depth) {
      const Turn block{on.name, 1, depth};
      if (!is_own_move(n, on.name, depth)) turns.emplace_back(block_name(on.name, depth), block);
      if (depth == 1) continue;
      turns.emplace_back(concat(depth, on.name), Turn{on.name, depth, depth});
      turns.emplace_back(lower_case(depth == 2 ? concat(on.name) : concat(depth, on.name)), block);
      if (depth == 2) turns.emplace_back(concat(depth, on.name, 'w'), block);
    }
  }
  return turns;
}

std::vector<Permutation> rotations(const Stickers& stickers, int n) {
  const std::array generators{stickers.permutation({'R', 1, n}), stickers.permutation({'U', 1, n})};
  std::vector<Permutation> all(1);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const Permutation& generator : generators) {
      Permutation next = all[i] * generator;
      if (std::ranges::find(all, next) == all.end()) all.push_back(std::move(next));
    }
  }
  return all;
}

}  // namespace

Puzzle cube(std::size_t size, CubePieces pieces) {
  assert(size >= 1);
  check_degree(Integer{size} * size * 6);
  check_storage(3 * size, 6 * size * size);
  if (pieces == CubePieces::edges && size < 3) {
    throw InputError(concat("a cube of size ", size, " has no edges"));
  }
  const int n = static_cast<int>(size);
  const auto stickers = std::make_shared<const Stickers>(n, pieces);

  puzzle::permutation::Definition definition{.metric = Metric::htm, .degree = stickers->degree()};
  for (int depth = 1; depth < n; ++depth) {
    for (const char on : {'U', 'D', 'L', 'R', 'F', 'B'}) {
      if (!is_own_move(n, on, depth)) continue;
      definition.moves.push_back({block_name(on, depth), stickers->permutation({on, 1, depth})});
    }
  }
  if (n >= 4 && pieces == CubePieces::all)
    definition.colours = stickers->colours(0, stickers->degree());

  const auto turns = further_turns(n);
  definition.grip.held_points = n % 2 == 0 ? 3 : 6;
  if (pieces == CubePieces::all || (pieces == CubePieces::corners && n % 2 == 0)) {
    definition.grip.colours = stickers->colours(stickers->degree(), definition.grip.held_points);
  }
  for (const auto& [name, turn] : turns) definition.grip.names.push_back(name);
  definition.grip.move = [=](std::size_t i) { return stickers->permutation(turns[i].second); };
  definition.grip.rotations = [=] { return rotations(*stickers, n); };
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::families
