// The classes of the right cosets of H under a group of symmetries that normalises H.
//
// H is the stabiliser of the first base points. A class is represented by its coset whose images of
// those are least, and classes are numbered in order of their representatives' ranks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "support/budget.hpp"

namespace libgroup::detail::space::cover {

/// By level: a transversal, the identity first.
using Transversals = std::vector<std::vector<Perm>>;

class CosetClasses {
 public:
  /// Requires fewer than 2^32 cosets. `base` goes on past the transversals, as a base of H.
  CosetClasses(std::vector<Point> base, const Transversals& top,
               const std::vector<Perm>& symmetries, const Budget& budget);

  [[nodiscard]] std::size_t size() const { return ranks_.size(); }

  /// The element t that stands for a class.
  [[nodiscard]] Perm representative(std::size_t number) const { return element(ranks_[number]); }

  /// Lists, in order, the symmetries that take an element's coset to its class's representative.
  void minimisers(const Perm& element, std::vector<std::uint16_t>& out) const;

  /// For one of those, writes the element's conjugate as h t. Returns t's class, and leaves the
  /// images of H's base under h at the end of `images`, which is as long as the base.
  std::uint32_t split(const Perm& element, std::size_t symmetry, std::span<Point> images) const;

 private:
  struct Level {
    std::vector<Perm> elements;
    std::vector<std::uint32_t> digit;  // by image of the base point
    std::vector<Perm> undo;            // by the same
  };

  [[nodiscard]] Perm element(std::uint32_t rank) const;
  void mark_representatives(std::uint64_t cosets, const Budget& budget);

  // The image of base point i under the conjugate of the element that `image` applies.
  template <class Image>
  [[nodiscard]] Point conjugate_image(std::size_t symmetry, std::size_t i,
                                      const Image& image) const {
    return symmetries_[symmetry * degree_ + image(preimages_[i * count_ + symmetry])];
  }

  std::size_t degree_;
  std::size_t count_;  // of the symmetries
  std::vector<Point> base_;
  std::vector<Level> levels_;
  std::vector<Point> symmetries_;
  std::vector<Point> preimages_;       // by base point, then symmetry
  std::vector<std::uint64_t> marks_;   // by rank: whether it is a representative's
  std::vector<std::uint32_t> before_;  // by limb of the marks: the marks in earlier limbs
  std::vector<std::uint32_t> ranks_;   // by class
};

}  // namespace libgroup::detail::space::cover
