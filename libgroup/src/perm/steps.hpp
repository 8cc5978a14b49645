// The steps that a metric makes of a list of moves.
#pragma once

#include <span>
#include <vector>

#include <libgroup/word.hpp>

#include "perm/perm.hpp"
#include "support/record.hpp"

namespace libgroup::detail::inline perm {

/// Distinct, and none the identity. Moves of small support come first: together they tend to
/// generate small subgroups, whose cosets a search can keep in cache.
struct Steps {
  std::vector<Perm> perms;
  std::vector<Perm> inverses;
  std::vector<Syllable> syllables;
  bool directed = false;  ///< Whether some step's inverse is not a step.
};

/// The `StateGraph::content()` of these steps on a root. `kind` says how they act.
Record steps_content(char kind, const Steps& steps, const std::vector<Point>& root);

/// Throws LimitError if there are too many.
Steps make_steps(std::span<const Perm> moves, Metric metric);

}  // namespace libgroup::detail::inline perm
