#include <bit>

#include "bfs/bitmap_search.hpp"
#include "bfs/emulated_avx512.hpp"
#include "perm/perm.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using namespace libgroup::detail;

std::vector<const KernelOps*> all_kernels() {
  std::vector<const KernelOps*> kernels{&emulated_avx512_kernel()};
  for (const Kernel kernel : available_kernels()) kernels.push_back(&select_kernel(kernel));
  return kernels;
}

std::vector<Bits> random_words(Random& random, std::size_t count) {
  std::vector<Bits> words(count);
  for (Bits& word : words)
    word = between(random, 0, 4) == 0 ? ~Bits{0} : random() & Random{random()}();
  return words;
}

Bits permuted(Bits word, const BitMap& map) {
  Bits result = 0;
  for (std::size_t bit = 0; bit < 64; ++bit) result |= (word >> map[bit] & 1U) << bit;
  return result;
}

void check_gather(const KernelOps& kernel, std::size_t words, std::size_t count, bool listed,
                  Random& random) {
  std::vector<BitMap> maps(64);
  for (BitMap& map : maps)
    std::ranges::copy(to_perm(random_permutation(random, 64), 64), map.begin());
  const Buffer<std::uint8_t> tables = kernel.prepare(maps);
  const std::vector<Bits> from = random_words(random, words * count);
  std::vector<Slot> rows(from.size());
  for (Slot& slot : rows) slot = static_cast<Slot>(between(random, 0, words * 64 - 1));
  std::vector<Source> sources;
  for (std::size_t i = 0; i < count; ++i) sources.push_back({&from[i * words], &rows[i * words]});

  std::vector<Bits> seen = random_words(random, words);
  std::vector<Bits> expected = seen;
  std::vector<std::uint16_t> open;
  for (std::size_t u = 0; u < words; u += listed ? 3 : 1) {
    if (listed) open.push_back(static_cast<std::uint16_t>(u));
    for (const Source& source : sources) {
      expected[u] |= permuted(source.words[source.row[u] / 64], maps[source.row[u] % 64]);
    }
  }
  Pass pass{seen.data(), words, open, tables.data(), sources, {}};
  pass.ahead.fill(seen.data());
  kernel.gather(pass);
  EXPECT_EQ(seen, expected);
}

TEST(Kernels, GatherAsABitByBitLoopDoes) {
  Random random{1};
  for (const KernelOps* const kernel : all_kernels()) {
    for (const std::size_t words : {1U, 7U, 8U, 77U, 1024U}) {
      for (std::size_t count = 1; count <= max_pass_sources; ++count) {
        check_gather(*kernel, words, count, false, random);
        check_gather(*kernel, words, count, true, random);
      }
    }
  }
}

TEST(Kernels, ShiftUniteAndCommitAsPlainLoopsDo) {
  constexpr std::size_t words = 37;
  Random random{2};
  for (const KernelOps* const kernel : all_kernels()) {
    std::vector<Bits> own = random_words(random, words);
    const std::vector<Bits> before = own;
    const std::vector<Bits> other = random_words(random, words);
    const MaskedShift shift{5, random(), random()};
    std::vector<Bits> seen(words);
    kernel->unite(seen.data(), own.data(), other.data(), words);
    kernel->shift(seen.data(), other.data(), words, {&shift, 1});
    EXPECT_EQ(kernel->count_open(seen.data(), words, ~Bits{0}),
              words - static_cast<std::size_t>(std::ranges::count(seen, ~Bits{0})));
    const detail::Outcome outcome =
        kernel->commit(seen.data(), own.data(), other.data(), words, ~Bits{0});
    std::uint64_t count = 0;
    for (std::size_t u = 0; u < words; ++u) {
      const Bits fresh =
          ((other[u] << 5U & shift.up) | (other[u] >> 5U & shift.down)) & ~before[u] & ~other[u];
      EXPECT_EQ(seen[u], fresh);
      EXPECT_EQ(own[u], before[u] | fresh);
      count += static_cast<unsigned>(std::popcount(fresh));
    }
    EXPECT_EQ(outcome.fresh, count);
    EXPECT_FALSE(outcome.full);
  }
}

TEST(Kernels, EmulatedAvx512SearchesLikeTheOthers) {
  for (const char* const source : {"pancake:8", "burnt-pancake:5", "sliding:3x3", "hanoi:4x7"}) {
    const Puzzle puzzle = load(source);
    const Budget budget;
    Random random{1};
    const SpaceContext context{budget, emulated_avx512_kernel(), random,
                               [](const Shape&) { return Integer{0}; }};
    const auto graph = puzzle.model().graph(Metric::qtm, puzzle.model().solved());
    const auto space = graph->number(context);
    BitmapSearch search{*space, {}, {}, context.kernel, budget};
    Counts counts{1};
    while (!search.is_complete()) counts.push_back(search.advance({}).states);
    EXPECT_EQ(counts, bfs(puzzle).counts) << source;
  }
}

}  // namespace
}  // namespace test
