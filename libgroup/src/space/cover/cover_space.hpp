// The cover of a voltage graph, laid out by cosets so that a step moves a line of states at a time.
//
// With K <= H <= G, write each element as k u t: a bucket for each t, a line for each u, a place in
// it for each k. A step then needs one look-up for a bucket, one for a line, and one shuffle.
//
// Symmetries that normalise H and K take buckets to buckets and lines to lines, so just one bucket
// of each class is kept. A neighbour is then a stored bucket, conjugated.
#pragma once

#include <memory>

#include "chain/chain.hpp"
#include "space/cover/cover_plan.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cover {

struct EnumerableGroup {
  std::optional<chain::ProvenChain> chain{};
  std::string refusal{};  ///< If there is none.
};

/// The group of the generators, unless a quick lower bound shows that a cover of so many nodes by
/// it is far too large to search. `most_elements` is a proven upper bound on its order, or 0.
EnumerableGroup enumerable_group(std::span<const Perm> generators, std::size_t degree,
                                 std::size_t nodes, const SpaceContext& context,
                                 const Integer& most_elements = 0);

/// The group that the voltages generate, however many they are.
chain::ProvenChain voltage_group(const VoltageGraph& graph, std::size_t degree,
                                 const SpaceContext& context);

Candidates plan_cover_space(const Cover& cover, const SpaceContext& context);

/// For a graph that is written in another way when its symmetries are used.
Candidates plan_cover_space(const Cover& plain, const Cover& foldable, const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
