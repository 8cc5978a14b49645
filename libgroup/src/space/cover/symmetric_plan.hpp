// Chooses a group of symmetries, and subgroups K <= H that it normalises, by a cost model.
//
// H is the stabiliser of some orbits of the symmetries, on points and on pieces. More symmetries
// allow fewer choices of H, so their point stabilisers are tried too.
#pragma once

#include <optional>

#include "chain/chain.hpp"
#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cover {

struct CayleyProblem {
  const Steps& steps;
  const Perm& root;
  const chain::Chain& group;  ///< Complete.
  bool bipartite;
};

/// Nothing unless a plan fits in memory, and takes clearly fewer nanoseconds than `to_beat`.
std::optional<SpacePlan> plan_symmetric_space(const CayleyProblem& problem, double to_beat,
                                              const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
