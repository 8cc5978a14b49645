// Arithmetic on base images in some consecutive levels of a complete chain. An element is a few
// points whatever the degree, and its rank is the mixed-radix number of its sift.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "chain/chain.hpp"

namespace libgroup::detail::space::cover {

/// Enough for any group with fewer than 2^48 elements.
using BaseImages = std::array<Point, 48>;

class Ranker {
 public:
  /// Levels `first` to `last - 1`, whose orbit sizes multiply to less than 2^32. The chain must
  /// outlive this.
  Ranker(const chain::Chain& chain, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      base_[levels_.size()] = chain.level(i).base();
      levels_.push_back(&chain.level(i));
      size_ *= radix(i - first);
    }
  }

  [[nodiscard]] std::size_t length() const { return levels_.size(); }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t radix(std::size_t level) const {
    return static_cast<std::uint32_t>(levels_[level]->size());
  }

  /// The base images of the identity.
  [[nodiscard]] const BaseImages& base() const { return base_; }

  /// The rank of the element whose base images start `images`, its first level the lowest digit.
  /// Images past `length()` are left as those of the residue.
  std::uint32_t sift(std::span<Point> images) const {
    std::uint32_t rank = 0;
    std::uint32_t stride = 1;
    for (std::size_t i = 0; i < length(); ++i) {
      rank += stride * levels_[i]->position(images[i]);
      stride *= radix(i);
      levels_[i]->divide(images.subspan(i + 1), images[i]);
    }
    return rank;
  }

  /// Maps points by the inverse of the element of that rank.
  void divide(std::span<Point> points, std::uint32_t rank) const {
    for (std::size_t i = 0; rank != 0; rank /= radix(i++)) {
      levels_[i]->divide(points, levels_[i]->orbit()[rank % radix(i)]);
    }
  }

  // The rest requires levels that end the chain, so that the ranks are those of a group.

  /// The rank of a b^-1, for the base images of a.
  [[nodiscard]] std::uint32_t quotient(const BaseImages& a, std::uint32_t b) const {
    BaseImages images;
    std::copy_n(a.begin(), length(), images.begin());
    divide({images.data(), length()}, b);
    return sift({images.data(), length()});
  }

  [[nodiscard]] std::uint32_t inverse(std::uint32_t rank) const { return quotient(base_, rank); }

  [[nodiscard]] BaseImages images(std::uint32_t rank) const {
    BaseImages result = base_;
    divide({result.data(), length()}, inverse(rank));
    return result;
  }

 private:
  std::vector<const chain::Transversal*> levels_;
  BaseImages base_{};
  std::uint32_t size_ = 1;
};

}  // namespace libgroup::detail::space::cover
