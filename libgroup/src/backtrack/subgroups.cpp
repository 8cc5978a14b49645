// The part of <libgroup/subgroups.hpp> that is about stabilisers.
#include <algorithm>
#include <set>

#include <libgroup/error.hpp>
#include <libgroup/subgroups.hpp>

#include "backtrack/colourings.hpp"
#include "group/group_data.hpp"

namespace libgroup {
namespace {

Group stabiliser(const Group& group, const Points& points, bool pointwise) {
  detail::check_points(points);
  detail::group::GroupCall call{group};
  detail::backtrack::Colouring colours(group.degree());
  for (const Point point : points) {
    if (point <= group.degree()) colours[point - 1] = pointwise ? point : 1;
  }

  return call.generate(detail::to_permutations(detail::backtrack::stabiliser_generators(
      group.data().structure, colours, call.random(), call.budget())));
}

}  // namespace

Group pointwise_stabiliser(const Group& group, const Points& points) {
  return stabiliser(group, points, true);
}

Group setwise_stabiliser(const Group& group, const Points& points) {
  return stabiliser(group, points, false);
}

}  // namespace libgroup
