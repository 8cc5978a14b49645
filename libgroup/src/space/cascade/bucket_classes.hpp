// The buckets of a cascade, up to the symmetries of its colouring.
//
// A symmetry that keeps each piece's kind is to a cascade just another move, and so is a step that
// it follows. A class is represented by its least bucket.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/cascade/cascade.hpp"

namespace libgroup::detail::space::cascade {

/// The symmetries that the pieces allow, as permutations of the points, the identity first. They
/// make a group.
std::vector<Perm> piece_symmetries(const Steps& steps, const StateVector& root,
                                   std::span<const ranked::PieceOrbit> pieces);

/// For each symmetry in turn: each step and, if they are directed, each inverse, followed by it;
/// and then itself.
std::vector<OrbitMoves> orbit_moves(const Steps& steps, const StateVector& root,
                                    std::span<const ranked::PieceOrbit> pieces,
                                    std::span<const Perm> symmetries);

/// The number of such a move.
struct MoveNumbers {
  std::size_t columns;

  [[nodiscard]] std::size_t step(std::size_t column, std::size_t symmetry) const {
    return symmetry * (columns + 1) + column;
  }
  [[nodiscard]] std::size_t alone(std::size_t symmetry) const { return step(columns, symmetry); }
};

/// With one symmetry it stores nothing, and each bucket is its own class.
class BucketClasses {
 public:
  /// The symmetry takes a bucket to the representative of its class.
  struct Image {
    std::uint32_t number;
    std::uint32_t symmetry;
  };

  /// The stages before `cut` pick the bucket.
  BucketClasses(const Cascade& cascade, std::size_t cut, MoveNumbers moves, std::size_t symmetries);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const {
    return images_.size() * sizeof(Image) + buckets_.size() * 4;
  }
  [[nodiscard]] Image image(std::uint32_t bucket) const {
    return images_.empty() ? Image{bucket, 0} : images_[bucket];
  }
  [[nodiscard]] std::uint32_t representative(std::size_t number) const {
    return images_.empty() ? static_cast<std::uint32_t>(number) : buckets_[number];
  }

 private:
  std::size_t size_;
  std::vector<Image> images_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace libgroup::detail::space::cascade
