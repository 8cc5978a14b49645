// Shares one iteration of IDA* among threads, a few subtrees at a time. The solution is that of the
// earliest subtree that has one, so it does not depend on the threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "optimal/optimal_search.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::optimal {

/// Takes what the search of some subtrees finds.
class SubtreeResults {
 public:
  SubtreeResults(bool all, std::size_t index, const std::atomic<std::size_t>& earliest,
                 const Budget& budget)
      : all_(all), index_(index), earliest_(earliest), budget_(budget) {}

  /// Whether to go on. Throws Cancelled.
  [[nodiscard]] bool is_wanted() const {
    budget_.check_stop();
    return all_ || (found.paths.empty() && earliest_.load(std::memory_order_relaxed) > index_);
  }

  IterationResult found;

 private:
  bool all_;
  std::size_t index_;
  const std::atomic<std::size_t>& earliest_;
  const Budget& budget_;
};

/// Calls `search(some roots, results, thread)`, and adds the paths and the work to `result`.
template <class Search>
void search_subtrees(std::span<const Path> roots, std::size_t grain, bool all,
                     IterationResult& result, const Budget& budget, const Search& search) {
  std::atomic<std::size_t> earliest{SIZE_MAX};
  std::mutex mutex;
  parallel_ranges(budget, roots.size(), grain,
                  [&](std::size_t begin, std::size_t end, std::size_t thread) {
                    SubtreeResults results{all, begin, earliest, budget};
                    if (begin == end || !results.is_wanted()) return;
                    search(roots.subspan(begin, end - begin), results, thread);
                    const std::scoped_lock lock{mutex};
                    result.work += results.found.work;
                    for (Path& path : results.found.paths) result.add(std::move(path));
                    if (!results.found.paths.empty()) earliest = std::min(earliest.load(), begin);
                  });
  std::ranges::sort(result.paths);
  if (!all && !result.paths.empty()) result.paths.resize(1);
}

/// How many subtrees keep the threads busy through so much work.
inline std::size_t subtrees_for(double work, const Budget& budget) {
  constexpr double worth_sharing = 2e6;
  return work < worth_sharing ? 1 : 1000 + 100 * static_cast<std::size_t>(budget.threads());
}

}  // namespace libgroup::detail::optimal
