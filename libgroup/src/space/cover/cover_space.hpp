// The cover of a voltage graph, laid out by cosets so that a step moves a line of states at a time.
//
// With K <= H <= G, write each element as k u t: a bucket for each t, a line for each u, a place in
// it for each k. A step then needs one look-up for a bucket, one for a line, and one shuffle.
#pragma once

#include <memory>

#include "chain/chain.hpp"
#include "space/cover/voltage_graph.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cover {

struct EnumerableGroup {
  std::optional<chain::ProvenChain> chain{};
  std::string refusal{};  ///< If there is none.
};

/// The group of the generators, unless a quick lower bound shows that a cover of so many nodes by
/// it is far too large to search.
EnumerableGroup enumerable_group(std::span<const Perm> generators, std::size_t degree,
                                 std::size_t nodes, const SpaceContext& context);

/// The group that the voltages generate, however many they are.
chain::ProvenChain voltage_group(const VoltageGraph& graph, std::size_t degree,
                                 const SpaceContext& context);

/// `group` is the group of the voltages.
Candidates plan_cover_space(VoltageGraph graph, const chain::ProvenChain& group,
                            const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
