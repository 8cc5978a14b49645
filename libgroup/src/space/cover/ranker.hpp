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

template <class Rank>
class BasicRanker {
 public:
  /// Levels `first` to `last - 1`, whose orbit sizes multiply to a Rank. The chain must
  /// outlive this.
  BasicRanker(const chain::Chain& chain, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      base_[levels_.size()] = chain.level(i).base();
      levels_.push_back(&chain.level(i));
      size_ *= radix(i - first);
    }
  }

  [[nodiscard]] std::size_t length() const { return levels_.size(); }
  [[nodiscard]] Rank size() const { return size_; }
  [[nodiscard]] Rank radix(std::size_t level) const {
    return static_cast<Rank>(levels_[level]->size());
  }

  [[nodiscard]] const chain::Transversal& level(std::size_t i) const { return *levels_[i]; }

  /// The base images of the identity.
  [[nodiscard]] const BaseImages& base() const { return base_; }

  /// The rank of the element whose base images start `images`, its first level the lowest digit.
  /// Images past `length()` are left as those of the residue.
  Rank sift(std::span<Point> images) const {
    Rank rank = 0;
    Rank stride = 1;
    for (std::size_t i = 0; i < length(); ++i) {
      rank += stride * levels_[i]->position(images[i]);
      stride *= radix(i);
      levels_[i]->divide(images.subspan(i + 1), images[i]);
    }
    return rank;
  }

  /// Maps points by the inverse of the element of that rank.
  void divide(std::span<Point> points, Rank rank) const {
    for (std::size_t i = 0; rank != 0; rank /= radix(i++)) {
      levels_[i]->divide(points, levels_[i]->orbit()[rank % radix(i)]);
    }
  }

  // The rest requires levels that end the chain, so that the ranks are those of a group.

  /// The rank of a b^-1, for the base images of a.
  [[nodiscard]] Rank quotient(const BaseImages& a, Rank b) const {
    BaseImages images;
    std::copy_n(a.begin(), length(), images.begin());
    divide({images.data(), length()}, b);
    return sift({images.data(), length()});
  }

  [[nodiscard]] Rank inverse(Rank rank) const { return quotient(base_, rank); }

  [[nodiscard]] BaseImages images(Rank rank) const {
    BaseImages result = base_;
    divide({result.data(), length()}, inverse(rank));
    return result;
  }

 private:
  std::vector<const chain::Transversal*> levels_;
  BaseImages base_{};
  Rank size_ = 1;
};

using Ranker = BasicRanker<std::uint32_t>;

}  // namespace libgroup::detail::space::cover
