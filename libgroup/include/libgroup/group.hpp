// A permutation group with a proven order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include <libgroup/chain.hpp>
#include <libgroup/elements.hpp>
#include <libgroup/integer.hpp>
#include <libgroup/permutation.hpp>
#include <libgroup/proof.hpp>

namespace libgroup {

namespace detail::inline support {
class Budget;
}
namespace detail::group {
class GroupCall;
struct GroupData;
}  // namespace detail::group

struct GroupOptions {
  std::uint64_t seed = 1;    ///< Proven answers do not depend on it.
  unsigned threads = 0;      ///< 0: all that the process may use.
  std::uint64_t memory = 0;  ///< In bytes. 0: all that the process may use.
  /// Stops the proof of the order, or a later call that is under way when the request comes. Calls
  /// that start after the request are answered. `Group::with_stop` gives a call its own token.
  std::stop_token stop{};
  /// Told in a few words how a long search is going, up to four times a second, on its own thread.
  std::function<void(const std::string&)> on_progress{};
};

/// Immutable and cheap to copy, so threads share it freely. Work on it uses its options.
class Group {
 public:
  /// Proves the order. No generators make the trivial group. Throws LimitError and Cancelled.
  explicit Group(std::vector<Permutation> generators, const GroupOptions& options = {});

  /// The same group, at no cost, for calls that throw Cancelled once this token is stopped:
  /// `derived_subgroup(group.with_stop(token))`. Groups that those calls return do not keep it.
  [[nodiscard]] Group with_stop(std::stop_token stop) const;

  [[nodiscard]] const std::vector<Permutation>& generators() const;

  /// The largest moved point.
  [[nodiscard]] std::size_t degree() const;

  [[nodiscard]] const Integer& order() const;
  [[nodiscard]] const Factorisation& factorisation() const;

  /// The arguments that together prove the order.
  [[nodiscard]] std::set<Proof> proofs() const;

  [[nodiscard]] bool contains(const Permutation& permutation) const;

  /// Exactly uniform.
  [[nodiscard]] Permutation random_element(std::mt19937_64& random) const;

  /// A bijection between the elements and 0..order-1, with the identity at 0; nothing for a
  /// permutation outside the group. It depends on the generators, the seed and the release.
  [[nodiscard]] std::optional<Integer> rank(const Permutation& permutation) const;

  /// The inverse of `rank`. Throws InputError outside 0..order-1.
  [[nodiscard]] Permutation unrank(const Integer& rank) const;

  /// A stabiliser chain whose base starts with these points. Throws InputError on 0 or a repeated
  /// point, LimitError and Cancelled.
  [[nodiscard]] StabiliserChain chain(const Points& base = {}) const;

  /// Each element once, made when it is reached: `for (const Permutation& g : group.elements())`.
  [[nodiscard]] Elements elements() const;

  /// For the library's own use.
  [[nodiscard]] const detail::group::GroupData& data() const { return *data_; }

 private:
  friend class detail::group::GroupCall;

  // `lasting` is the budget of later calls, and `now` that of the proof. Unless `at_most` is 0, it
  // is a proven bound on the order.
  Group(std::vector<Permutation> generators, std::uint64_t seed, const detail::Budget& lasting,
        const detail::Budget& now, const Integer& at_most = 0);

  std::shared_ptr<const detail::group::GroupData> data_;
  std::optional<std::stop_token> stop_;
};

/// An order that is not proven.
struct ProbableOrder {
  Integer lower_bound;  ///< Never more than the true order.
  Factorisation factorisation;
  /// It is too small with probability below 2^-error_bits, if product replacement gives uniform
  /// elements. That is observed in practice, and not proven.
  unsigned error_bits = 0;
};

/// Skips the proof.
ProbableOrder probable_order(const std::vector<Permutation>& generators,
                             const GroupOptions& options = {});

}  // namespace libgroup
