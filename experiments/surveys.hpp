// Experiments that range over all small cases of a kind. Each fills a resumable table of its own,
// and throws libgroup::LimitError for a case past the session's limits.
#pragma once

#include "measurements.hpp"

namespace experiments {

struct BoardCensus {
  std::size_t graphs = 0;
  /// Those, other than the cycle, whose group is not alternating if the graph is bipartite and
  /// symmetric if it is not.
  std::size_t exceptions = 0;
};

/// The sliding puzzle on every 2-connected graph with so many cells, to `wilson.csv`.
BoardCensus survey_boards(const Session& session, std::size_t cells);

/// Ordered pairs of permutations, by what they generate.
struct PairCensus {
  libgroup::Integer pairs;
  libgroup::Integer symmetric;
  libgroup::Integer alternating;

  /// The share that generate one of those two giants.
  [[nodiscard]] double probability() const;
};

/// All pairs, or the session's number of random ones, to `dixon.csv`.
PairCensus count_pairs(const Session& session, std::size_t degree);
PairCensus sample_pairs(const Session& session, std::size_t degree);

/// The group and the diameter of every pair of rings, up to reflection, to `rings.csv`.
void survey_rings(const Session& session);

/// `symmetric`, `alternating` or `other`, for a group on so many points.
inline std::string giant_name(const libgroup::Integer& order, std::size_t degree) {
  const libgroup::Integer all = factorial(libgroup::Integer{degree});
  if (order == all) return "symmetric";
  return 2 * order == all ? "alternating" : "other";  // the only subgroup of index 2
}

/// A tiny group is done before a second thread has woken.
inline libgroup::GroupOptions for_small_groups(libgroup::GroupOptions options) {
  options.threads = 1;

  return options;
}

}  // namespace experiments
