#include "optimal/ida.hpp"

#include <algorithm>
#include <mutex>

#include "space/cost.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::optimal {
namespace {

IterationResult search_subtrees(const IdaTree& tree, std::span<const Path> roots, std::size_t depth,
                                bool all, const Budget& budget) {
  IterationResult result{tree.bound};
  std::atomic<std::size_t> earliest{SIZE_MAX};
  std::mutex mutex;
  const auto search_some = [&](std::size_t begin, std::size_t end, std::size_t thread) {
    SubtreeResults results{all, begin, earliest, budget};
    if (begin == end || !results.is_wanted()) return;
    tree.search(roots.subspan(begin, end - begin), depth, results, thread);
    const std::scoped_lock lock{mutex};
    result.work += results.found.work;
    for (Path& path : results.found.paths) result.add(std::move(path));
    if (!results.found.paths.empty()) earliest = std::min(earliest.load(), begin);
  };
  parallel_ranges(budget, roots.size(), depth == tree.bound ? 2 : tree.batch, search_some);
  std::ranges::sort(result.paths);
  if (!all && !result.paths.empty()) result.paths.resize(1);
  return result;
}

}  // namespace

IterationResult run_ida_iteration(const IdaTree& tree, const IterationRequest& request,
                                  const Budget& budget) {
  const std::size_t subtrees = request.allowance < space::cost::worth_threads
                                   ? 1
                                   : 1000 + 100 * static_cast<std::size_t>(budget.threads());
  std::vector<Path> roots(1);
  for (std::size_t depth = tree.stride; depth < tree.bound && roots.size() < subtrees;
       depth += tree.stride) {
    roots = search_subtrees(tree, roots, depth, true, budget).paths;
  }
  return search_subtrees(tree, roots, tree.bound, request.all, budget);
}

}  // namespace libgroup::detail::optimal
