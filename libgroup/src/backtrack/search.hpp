// Partition backtrack: the elements of some groups that keep a property, or take it to another.
//
// The stabiliser is found from the deepest level up, with one element for each orbit that the
// elements so far do not join (Sims, 1970). Its time can be exponential, and depends much on the
// first branch. So a search that fails too often starts again with another, and with more patience.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/r_base.hpp"

namespace libgroup::detail::backtrack {

class PartitionSearch {
 public:
  /// Keeps references to all but the source. Solutions also normalise that group, if one is given.
  PartitionSearch(const Ambient& ambient, Digraph source, Random& random, const Budget& budget,
                  Normalised* normalised = nullptr);

  PartitionSearch(const PartitionSearch&) = delete;
  PartitionSearch& operator=(const PartitionSearch&) = delete;
  PartitionSearch(PartitionSearch&&) = delete;
  PartitionSearch& operator=(PartitionSearch&&) = delete;
  ~PartitionSearch() = default;

  Subgroup stabiliser();

  /// The same group.
  chain::Sampler sampler();

  /// An element that takes the source to the target, if there is one.
  std::optional<Perm> transporter(const Digraph& target);

  [[nodiscard]] std::size_t bytes() const { return base_->bytes(); }

 private:
  struct Failures {
    std::size_t level = 0;
    std::span<const Point> images;
  };

  void restart();
  void find_stabiliser();
  bool try_stabiliser();
  std::optional<Perm> search_below(std::size_t level, Point image, const Digraph& target,
                                   Colours colours);
  [[nodiscard]] bool repeats_a_failure(std::size_t level, const Colours& colours) const;
  [[nodiscard]] std::size_t allowance() const;

  const Ambient& ambient_;
  Digraph source_;
  Random& random_;
  const Budget& budget_;
  Normalised* normalised_;
  std::size_t attempt_ = 0;
  std::unique_ptr<RBase> base_;
  std::size_t patience_ = 0;  // the dead ends that may still be met
  std::uint64_t nodes_ = 0;
  bool knows_stabiliser_ = false;
  // By level: the stabiliser's generators, and its orbit of the level's vertex, as far as known.
  std::vector<std::vector<Perm>> generators_;
  std::vector<chain::Orbit> orbits_;
  std::vector<Failures> failures_;  // on the way to the current node
};

}  // namespace libgroup::detail::backtrack
