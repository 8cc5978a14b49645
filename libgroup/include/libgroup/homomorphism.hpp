// Homomorphisms between permutation groups. Every answer is proven.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <libgroup/group.hpp>

namespace libgroup {

/// Immutable and cheap to copy, so threads share it freely.
class Homomorphism {
 public:
  /// Takes each generator of the source to the image at its index. `action_on` and
  /// `action_on_cosets` give such images. Throws InputError unless that defines a homomorphism.
  Homomorphism(const Group& source, std::vector<Permutation> images);

  [[nodiscard]] const Group& source() const;
  [[nodiscard]] const Group& image() const;
  [[nodiscard]] Group kernel() const;

  /// These two throw InputError for an element outside the source.
  [[nodiscard]] Permutation operator()(const Permutation& element) const;
  [[nodiscard]] Group image(const Group& subgroup) const;

  /// One of its preimages, if it has any.
  [[nodiscard]] std::optional<Permutation> preimage(const Permutation& element) const;

  /// All the elements whose images lie in that group.
  [[nodiscard]] Group preimage(const Group& group) const;

 private:
  struct Graph;

  std::shared_ptr<const Graph> graph_;
};

/// The generators' action on the right cosets of a subgroup, which is itself point 1. Throws
/// InputError unless it is a subgroup, and LimitError.
std::vector<Permutation> action_on_cosets(const Group& group, const Group& subgroup);

}  // namespace libgroup
