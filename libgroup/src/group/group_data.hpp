// What stands behind a public Group, and behind one call on it.
#pragma once

#include <cstdint>
#include <vector>

#include <libgroup/group.hpp>

#include "group/structure.hpp"

namespace libgroup::detail::group {

struct GroupData {
  std::vector<Permutation> generators;
  std::uint64_t seed;
  Budget budget;  ///< Each call takes its own from this, through a GroupCall.
  Structure structure;

  /// The generators in working form.
  [[nodiscard]] std::vector<Perm> perms() const { return to_perms(generators); }
};

/// A public function makes one when it starts and hands it down, so that one token stops it all.
class GroupCall {
 public:
  explicit GroupCall(const Group& group)
      : data_(group.data()), budget_(data_.budget.for_call(group.stop_)), random_(data_.seed) {}

  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] Random& random() { return random_; }

  /// A group with the same options, whose order is proven as part of this call. A proven bound
  /// `at_most` spares any other proof if the group reaches it.
  [[nodiscard]] Group generate(std::vector<Permutation> generators,
                               const Integer& at_most = 0) const {
    return {std::move(generators), data_.seed, data_.budget, budget_, at_most};
  }

  /// One for each factor of its Structure.
  [[nodiscard]] std::vector<Group> direct_factors(const Group& group) const;

  /// A group for public functions that are to be part of this call.
  [[nodiscard]] Group bound(const Group& group) const {
    return group.with_stop(budget_.stop_token());
  }

  /// A group whose order is proven under a budget, and that does not keep the budget's token.
  static Group generate(std::vector<Permutation> generators, std::uint64_t seed,
                        const Budget& budget) {
    return {std::move(generators), seed, budget.with_stop({}), budget};
  }

  /// The group without a token of its own.
  static Group plain(const Group& group) {
    Group result = group;
    result.stop_ = std::nullopt;
    return result;
  }

 private:
  const GroupData& data_;
  Budget budget_;
  Random random_;
};

}  // namespace libgroup::detail::group
