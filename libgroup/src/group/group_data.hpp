// What stands behind a public Group.
#pragma once

#include <vector>

#include <libgroup/group.hpp>

#include "group/structure.hpp"

namespace libgroup::detail::group {

struct GroupData {
  std::vector<Permutation> generators;
  GroupOptions options;
  Budget budget;
  Structure structure;

  /// The generators in working form.
  [[nodiscard]] std::vector<Perm> perms() const { return to_perms(generators); }
};

}  // namespace libgroup::detail::group
