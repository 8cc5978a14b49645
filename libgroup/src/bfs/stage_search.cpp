#include "bfs/stage_search.hpp"

#include <atomic>
#include <bit>

#include "support/parallel.hpp"

namespace libgroup::detail {

bool count_stage(const Space& space, BitmapSearch& search, const std::vector<Point>& points,
                 const Control& control, const Budget& budget,
                 const std::function<bool(std::uint64_t)>& on_layer) {
  struct Waiting {
    std::size_t word;
    Bits bits;
  };
  const Shape shape = space.shape();
  const Space::Selector select = space.solved_at(points);
  std::vector<std::vector<Waiting>> waiting(static_cast<std::size_t>(budget.threads()));
  std::atomic<std::uint64_t> bytes = BitmapSearch::bytes(shape, {}, {}, budget).get_ui();
  parallel_ranges(budget, shape.blocks, 16,
                  [&](std::size_t block, std::size_t end, std::size_t thread) {
                    std::vector<Bits> words(shape.words);
                    std::vector<Waiting>& list = waiting[thread];
                    const std::size_t before = list.size();
                    for (; block < end; ++block) {
                      select(block, words.data());
                      for (std::size_t u = 0; u < shape.words; ++u) {
                        if (words[u] != 0) list.push_back({block * shape.words + u, words[u]});
                      }
                    }
                    budget.require(bytes += 2 * sizeof(Waiting) * (list.size() - before),
                                   "a search with a list of its stage");
                  });

  const auto collect = [&] {
    const Bits* const reached = search.depths().own().memory();
    std::uint64_t count = 0;
    for (std::vector<Waiting>& list : waiting) {
      for (Waiting& entry : list) {
        count += static_cast<unsigned>(std::popcount(entry.bits & reached[entry.word]));
        entry.bits &= ~reached[entry.word];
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

}  // namespace libgroup::detail
