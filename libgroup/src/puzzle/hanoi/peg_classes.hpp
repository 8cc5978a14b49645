// The placements of the largest discs, up to the permutations of some pegs.
//
// A class is represented by the placement that, from the largest disc down, meets those pegs in
// increasing order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "perm/perm.hpp"
#include "puzzle/hanoi/digits.hpp"

namespace libgroup::detail::puzzle::hanoi {

class PegClasses {
 public:
  /// The symmetry takes a placement to the representative of its class.
  struct Image {
    std::uint32_t number;
    std::uint32_t symmetry;
  };

  /// The number of classes, without finding them.
  static std::size_t count(const Digits& discs, std::size_t spare_pegs);

  /// `spare` is in increasing order.
  PegClasses(const Digits& discs, const std::vector<Point>& spare);

  /// As `peg_permutations` lists them.
  [[nodiscard]] const std::vector<Perm>& symmetries() const { return symmetries_; }
  [[nodiscard]] Image image(std::size_t value) const { return images_[value]; }
  [[nodiscard]] std::size_t representative(std::size_t number) const { return values_[number]; }

 private:
  std::vector<Perm> symmetries_;
  std::vector<Image> images_;
  std::vector<std::uint32_t> values_;
};

}  // namespace libgroup::detail::puzzle::hanoi
