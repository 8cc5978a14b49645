// The elements of a group as a range, from `Group::elements`.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include <libgroup/chain.hpp>
#include <libgroup/permutation.hpp>

namespace libgroup {

/// The identity comes first. A step costs about one product, and the group may be of any size.
class Elements {
 public:
  class Iterator;

  /// The products of the chain's representatives. Each level's subgroup is listed before any
  /// element outside it.
  explicit Elements(StabiliserChain chain) : chain_(std::move(chain)) {}

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

 private:
  StabiliserChain chain_;
};

/// A reference to its element is good until it moves on. Its copies move independently.
class Elements::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Permutation;
  using difference_type = std::ptrdiff_t;
  using pointer = const Permutation*;
  using reference = const Permutation&;

  /// The end.
  Iterator() = default;

  reference operator*() const { return element_; }
  pointer operator->() const { return &element_; }
  Iterator& operator++();
  Iterator operator++(int);

  friend bool operator==(const Iterator& a, const Iterator& b) {
    return a.chain_.has_value() == b.chain_.has_value() && a.element_ == b.element_;
  }

 private:
  friend class Elements;

  // A level as a wheel of an odometer. The deepest turns fastest.
  struct Wheel {
    std::size_t level = 0;
    Points orbit;
    std::size_t digit = 0;                       // an index into the orbit
    std::vector<Permutation> representatives{};  // of the first digits, as far as they are kept
    Permutation above{};                         // the product of the slower wheels
  };

  bool add_wheel(const StabiliserChain& chain);

  std::optional<StabiliserChain> chain_;  // nothing at the end
  std::vector<Wheel> wheels_;             // those that have turned so far, the fastest first
  Permutation element_;
};

}  // namespace libgroup
