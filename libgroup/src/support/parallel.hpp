// The one OpenMP loop. It carries exceptions out of the parallel region, which OpenMP does not.
#pragma once

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <exception>

#include "support/budget.hpp"

namespace libgroup::detail::inline support {

/// Calls `body(begin, end, thread)` on consecutive ranges of `grain` indices that cover
/// 0..count-1. Each thread takes its ranges in increasing order, and thread 0 is the caller's.
/// A single range costs no synchronisation.
template <class Body>
void parallel_ranges(const Budget& budget, std::size_t count, std::size_t grain, const Body& body) {
  assert(grain > 0);
  if (count <= grain) {
    budget.check_stop();
    body(std::size_t{0}, count, std::size_t{0});
    return;
  }
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
#pragma omp parallel num_threads(budget.threads())
  {
    try {
      const auto thread = static_cast<std::size_t>(omp_get_thread_num());
      for (std::size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
        budget.check_stop();
        body(begin, std::min(count, begin + grain), thread);
      }
    } catch (...) {
      next = count;
#pragma omp critical(libgroup_failure)
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace libgroup::detail::inline support
