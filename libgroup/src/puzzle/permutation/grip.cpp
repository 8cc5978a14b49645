#include "puzzle/permutation/grip.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace libgroup::detail::puzzle::permutation {

bool Grip::holds_still(const Permutation& turned, std::size_t degree) const {
  for (auto point = static_cast<Point>(degree + held_points); point > degree; --point) {
    if (turned(point) != point) return false;
  }
  return true;
}

Permutation Grip::turned_back(const Permutation& turned, std::size_t degree) const {
  if (holds_still(turned, degree)) return turned;
  for (const Permutation& rotation : rotations()) {
    Permutation held = turned * rotation;
    if (holds_still(held, degree)) return held;
  }
  throw std::logic_error("no rotation brings the held pieces home");
}

// s w holds still just if its inverse does, which is the inverse of w, turned back.
Permutation Grip::renaming(const Permutation& turned, std::size_t degree) const {
  return (turned * turned_back(turned.inverse(), degree)).inverse();
}

std::vector<Permutation> all_rotations(const std::vector<Permutation>& generators) {
  std::vector<Permutation> all(1);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const Permutation& generator : generators) {
      Permutation next = all[i] * generator;
      if (std::ranges::find(all, next) == all.end()) all.push_back(std::move(next));
    }
  }
  return all;
}

}  // namespace libgroup::detail::puzzle::permutation
