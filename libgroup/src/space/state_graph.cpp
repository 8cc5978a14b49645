#include "space/state_graph.hpp"

#include "perm/perm.hpp"
#include "support/text.hpp"

namespace libgroup::detail::space {

void SpaceContext::require(const Integer& bytes, const Integer& states, bool at_least) const {
  budget.require(
      bytes, concat("a search of ", at_least ? "at least " : "", format_count(states), " states"));
}

void SpaceContext::require_bitmap(const Integer& states, bool at_least) const {
  // Up to here a space can work out its exact needs in 64 bits, and does so at once.
  if (states >= Integer{1} << 46) require(states / 8, states, at_least);
}

std::vector<Symmetry> StateGraph::symmetries() const {
  return {{identity(root().size()), identity(label_count())}};
}

KeyPoints StateGraph::key_points(const Budget& /*budget*/) const {
  return {identity(root().size())};
}

}  // namespace libgroup::detail::space
