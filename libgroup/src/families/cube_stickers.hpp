// Where the stickers of an n x n x n cube lie, and how its turns move them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "families/cube.hpp"
#include "families/geometry.hpp"
#include "perm/perm.hpp"

namespace libgroup::detail::families {

struct Face {
  char name;
  Vector normal;  // x points right, y up and z to the front
  Vector right;   // on the net
};

inline constexpr std::array<Face, 6> faces{{{'U', {0, 1, 0}, {1, 0, 0}},
                                            {'L', {-1, 0, 0}, {0, 0, 1}},
                                            {'F', {0, 0, 1}, {1, 0, 0}},
                                            {'R', {1, 0, 0}, {0, 0, -1}},
                                            {'B', {0, 0, -1}, {-1, 0, 0}},
                                            {'D', {0, -1, 0}, {1, 0, 0}}}};

inline const Face& face(char name) { return *std::ranges::find(faces, name, &Face::name); }

/// A clockwise quarter turn of the layers `first` to `last`, counted from 1 from a face.
struct Turn {
  char face;
  int first;
  int last;
};

/// A sticker's number counts all 6 n^2 of them; a point's leaves out some, and puts the held last.
/// Cubies have their centres at -(n-1), -(n-3), ..., n-1 on each axis.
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

  [[nodiscard]] int size() const { return n_; }
  [[nodiscard]] std::size_t count() const { return point_.size(); }
  [[nodiscard]] std::size_t sticker_of(std::size_t point) const { return stickers_[point]; }

  /// no_point for a sticker that the puzzle leaves out.
  [[nodiscard]] Point point_of(std::size_t sticker) const { return point_[sticker]; }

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

 private:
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

}  // namespace libgroup::detail::families
