#include <bit>

#include "bfs/bitmap_search.hpp"
#include "bfs/emulated_avx512.hpp"
#include "perm/perm.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using namespace libgroup::detail::bfs;
using namespace libgroup::detail::perm;
using namespace libgroup::detail::simd;
using namespace libgroup::detail::space;
using namespace libgroup::detail::support;

std::vector<const SimdOps*> all_kernels() {
  std::vector<const SimdOps*> kernels{&emulated_avx512_ops()};
  for (const Kernel kernel : available_kernels()) kernels.push_back(&select_simd(kernel));
  return kernels;
}

std::vector<Bits> random_limbs(Random& random, std::size_t count) {
  std::vector<Bits> limbs(count);
  for (Bits& limb : limbs)
    limb = between(random, 0, 4) == 0 ? ~Bits{0} : random() & Random{random()}();
  return limbs;
}

Bits permuted(Bits limb, const BitPermutation& map) {
  Bits result = 0;
  for (std::size_t bit = 0; bit < 64; ++bit) result |= (limb >> map[bit] & 1U) << bit;
  return result;
}

void check_gather(const SimdOps& kernel, std::size_t limbs, std::size_t count, bool listed,
                  Random& random) {
  std::vector<BitPermutation> maps(64);
  for (BitPermutation& map : maps)
    std::ranges::copy(to_perm(random_permutation(random, 64), 64), map.begin());
  const Buffer<std::uint8_t> tables = kernel.prepare(maps);
  const std::vector<Bits> from = random_limbs(random, limbs * count);
  std::vector<Slot> rows(from.size());
  for (Slot& slot : rows) slot = static_cast<Slot>(between(random, 0, limbs * 64 - 1));
  std::vector<Source> sources;
  for (std::size_t i = 0; i < count; ++i)
    sources.push_back({&from[i * limbs], &rows[i * limbs], tables.data()});

  std::vector<Bits> seen = random_limbs(random, limbs);
  std::vector<Bits> expected = seen;
  std::vector<std::uint16_t> open;
  for (std::size_t u = 0; u < limbs; u += listed ? 3 : 1) {
    if (listed) open.push_back(static_cast<std::uint16_t>(u));
    for (const Source& source : sources) {
      expected[u] |= permuted(source.limbs[source.row[u] / 64], maps[source.row[u] % 64]);
    }
  }
  Pass pass{seen.data(), limbs, open, sources, {}};
  pass.ahead.fill(seen.data());
  kernel.gather(pass);
  EXPECT_EQ(seen, expected);
}

TEST(Kernels, GatherAsABitByBitLoopDoes) {
  Random random{1};
  for (const SimdOps* const kernel : all_kernels()) {
    for (const std::size_t limbs : {1U, 7U, 8U, 77U, 1024U}) {
      for (std::size_t count = 1; count <= max_pass_sources; ++count) {
        check_gather(*kernel, limbs, count, false, random);
        check_gather(*kernel, limbs, count, true, random);
      }
    }
  }
}

// Buckets of random lines, with a row each that names a random line and one of `maps`.
struct RandomLines {
  RandomLines(std::size_t lines, std::size_t width, std::size_t stride, std::size_t count,
              Random& random)
      : scratch(scratch_limbs) {
    for (std::size_t i = 0; i <= count; ++i) {
      std::vector<Bits>& bucket =
          buckets.emplace_back((lines * stride + 63) / 64 + (i == count ? 16 : 0));
      for (std::size_t u = 0; u < lines; ++u) {
        const std::size_t odds = between(random, 0, 4);  // from a full line to an empty one
        for (std::size_t bit = u * stride; bit < u * stride + width && odds < 4; ++bit)
          bucket[bit / 64] |= Bits{between(random, 0, 3 * odds) == 0} << bit % 64;
      }
    }
    expected = buckets.back();
    rows.resize(count);
  }

  void expect_from(std::size_t source, std::size_t from, std::size_t bit) {
    expected[bit / 64] |= (buckets[source][from / 64] >> from % 64 & 1U) << bit % 64;
  }

  void check(void (*gather)(const LinePass&), std::size_t lines, std::size_t width,
             const void* tables, const Twist* twist = nullptr) {
    std::vector<Source> sources;
    for (std::size_t i = 0; i < rows.size(); ++i)
      sources.push_back(
          {buckets[i].data(), rows[i].data(), static_cast<const std::uint8_t*>(tables), twist});
    gather({buckets.back().data(), scratch.data(), lines, width, sources, {}});
    EXPECT_EQ(buckets.back(), expected) << lines << " lines of " << width;
  }

  std::vector<std::vector<Bits>> buckets;  // The last is the target.
  std::vector<std::vector<Slot>> rows;
  std::vector<Bits> expected;
  std::vector<Bits> scratch;
};

BitPermutation random_map(Random& random, std::size_t size) {
  BitPermutation map{};
  std::ranges::copy(to_perm(random_permutation(random, size), 64), map.begin());
  return map;
}

TEST(Kernels, GatherLinesOfBytesAsABitByBitLoopDoes) {
  Random random{3};
  for (const SimdOps* const kernel : all_kernels()) {
    for (std::size_t width = min_line_bytes; width <= max_line_bytes; ++width) {
      const std::size_t lines = between(random, 1, 9);
      RandomLines made{lines, 8 * width, 8 * width, between(random, 1, 9), random};
      const std::vector<BitPermutation> maps{random_map(random, width), random_map(random, width)};
      const BitPermutation bits = random_map(random, 8);
      for (std::size_t i = 0; i < made.rows.size() * lines; ++i) {
        const std::size_t line = between(random, 0, lines - 1);
        made.rows[i / lines].push_back(static_cast<Slot>(line * 64 + i % 2));
        for (std::size_t bit = 0; bit < 8 * width; ++bit)
          made.expect_from(i / lines, (line * width + maps[i % 2][bit / 8]) * 8 + bits[bit % 8],
                           i % lines * 8 * width + bit);
      }
      const Twist twist{bits};
      made.check(kernel->gather_bytes, lines, width, kernel->prepare_bytes(maps, width).data(),
                 &twist);
    }
  }
}

void check_long_lines(const SimdOps& kernel, std::size_t width, bool rotated, Random& random) {
  const std::size_t lines = between(random, 1, 5);
  const std::size_t stride = (width + 63) / 64 * 64;
  RandomLines made{lines, width, stride, between(random, 1, 6), random};
  const std::vector<Perm> maps{identity(width), to_perm(random_permutation(random, width), width)};
  Buffer<LimbSources> tables{2 * stride / 64};
  for (std::size_t bit = 0; bit < width; ++bit)
    tables[(stride + bit) / 64].set(bit % 64, maps[1][bit]);
  for (std::size_t i = 0; i < made.rows.size() * lines; ++i) {
    const std::size_t line = between(random, 0, lines - 1);
    const std::size_t map = between(random, 0, rotated ? width - 1 : 1);
    made.rows[i / lines].insert(made.rows[i / lines].end(),
                                {static_cast<Slot>(line), static_cast<Slot>(map)});
    for (std::size_t bit = 0; bit < width; ++bit)
      made.expect_from(i / lines, line * stride + (rotated ? (bit + map) % width : maps[map][bit]),
                       i % lines * stride + bit);
  }
  made.check(rotated ? kernel.gather_rotated : kernel.gather_tabled, lines, width, tables.data());
}

TEST(Kernels, GatherRotatedAndTabledLinesAsABitByBitLoopDoes) {
  Random random{4};
  for (const SimdOps* const kernel : all_kernels()) {
    for (const std::size_t width :
         {2U, 64U, 65U, 128U, 151U, 252U, 307U, 380U, 420U, 512U, 513U, 1100U, 4096U}) {
      check_long_lines(*kernel, width, true, random);
      check_long_lines(*kernel, width, false, random);
    }
  }
}

TEST(Kernels, ShiftUniteAndCommitAsPlainLoopsDo) {
  constexpr std::size_t limbs = 37;
  Random random{2};
  for (const SimdOps* const kernel : all_kernels()) {
    std::vector<Bits> own = random_limbs(random, limbs);
    const std::vector<Bits> before = own;
    const std::vector<Bits> other = random_limbs(random, limbs);
    const MaskedShift shift{5, random(), random()};
    std::vector<Bits> seen(limbs);
    kernel->unite(seen.data(), own.data(), other.data(), limbs);
    kernel->shift(seen.data(), other.data(), limbs, {&shift, 1});
    EXPECT_EQ(kernel->count_open(seen.data(), limbs, ~Bits{0}),
              limbs - static_cast<std::size_t>(std::ranges::count(seen, ~Bits{0})));
    const detail::simd::Outcome outcome = kernel->commit(
        seen.data(), own.data(), other.data(), limbs, std::vector(limbs, ~Bits{0}).data());
    std::uint64_t count = 0;
    for (std::size_t u = 0; u < limbs; ++u) {
      const Bits fresh =
          ((other[u] << 5U & shift.up) | (other[u] >> 5U & shift.down)) & ~before[u] & ~other[u];
      EXPECT_EQ(seen[u], fresh);
      EXPECT_EQ(own[u], before[u] | fresh);
      count += static_cast<unsigned>(std::popcount(fresh));
    }
    EXPECT_EQ(outcome.fresh, count);
    EXPECT_EQ(kernel->count_common(own.data(), seen.data(), limbs), count);
    EXPECT_FALSE(outcome.full);
  }
}

TEST(Kernels, EmulatedAvx512SearchesLikeTheOthers) {
  for (const char* const source : {"pancake:8", "burnt-pancake:5", "sliding:3x3", "hanoi:4x7"}) {
    const Puzzle puzzle = load(source);
    const Budget budget;
    Random random{1};
    const SpaceContext context{budget, emulated_avx512_ops(), random,
                               [](const Shape&) { return Integer{0}; }};
    const auto graph = puzzle.model().graph(Metric::qtm, puzzle.model().solved());
    const auto space = graph->number(context);
    BitmapSearch search{*space, {}, {}, context.simd, budget};
    Counts counts{1};
    while (!search.is_complete()) counts.push_back(search.advance({}).states);
    EXPECT_EQ(counts, bfs(puzzle).counts) << source;
  }
}

}  // namespace
}  // namespace test
