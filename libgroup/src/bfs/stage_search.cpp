#include "bfs/stage_search.hpp"

#include <atomic>
#include <bit>

#include "support/parallel.hpp"

namespace libgroup::detail::bfs {

bool count_stage(const space::Space& space, BitmapSearch& search, const std::vector<Point>& points,
                 const Control& control, const Budget& budget,
                 const std::function<bool(std::uint64_t)>& on_layer) {
  struct Waiting {
    std::size_t limb;
    simd::Bits bits;
  };
  const space::Shape shape = space.shape();
  const space::Space::Selector select = space.solved_at(points);
  std::vector<std::vector<Waiting>> waiting(static_cast<std::size_t>(budget.threads()));
  std::atomic<std::uint64_t> bytes = BitmapSearch::bytes(shape, {}, {}, budget).get_ui();
  parallel_ranges(budget, shape.buckets, 16,
                  [&](std::size_t bucket, std::size_t end, std::size_t thread) {
                    std::vector<simd::Bits> limbs(shape.limbs);
                    std::vector<Waiting>& list = waiting[thread];
                    const std::size_t before = list.size();
                    for (; bucket < end; ++bucket) {
                      select(bucket, limbs.data());
                      for (std::size_t u = 0; u < shape.limbs; ++u) {
                        if (limbs[u] != 0) list.push_back({bucket * shape.limbs + u, limbs[u]});
                      }
                    }
                    budget.require(bytes += 2 * sizeof(Waiting) * (list.size() - before),
                                   "a search with a list of its stage");
                  });

  const auto collect = [&] {
    const simd::Bits* const reached = search.depths().own().memory();
    std::uint64_t count = 0;
    for (std::vector<Waiting>& list : waiting) {
      for (Waiting& entry : list) {
        count += static_cast<unsigned>(std::popcount(entry.bits & reached[entry.limb]));
        entry.bits &= ~reached[entry.limb];
      }
      std::erase_if(list, [](const Waiting& entry) { return entry.bits == 0; });
    }
    return count;
  };
  const auto is_complete = [&] {
    return search.is_complete() || std::ranges::all_of(waiting, &std::vector<Waiting>::empty);
  };
  collect();
  for (bool more = true; more && !is_complete();) {
    search.advance(control);
    more = on_layer(collect());
  }
  return is_complete();
}

}  // namespace libgroup::detail::bfs
