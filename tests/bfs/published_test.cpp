// Growth against published tables. Rows of more than LIBGROUP_MOST_STATES states (by default 5e7)
// are left out, as are those that do not fit in memory.
#include <cstdlib>
#include <iostream>
#include <numeric>

#include "support/reference.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

// Returns whether the row was computed.
bool expect_growth(const Puzzle& puzzle, const Counts& counts, const BfsOptions& options,
                   const std::string& name) {
  const char* const limit = std::getenv("LIBGROUP_MOST_STATES");
  const double states = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (states > (limit != nullptr ? std::stod(limit) : 5e7)) return false;
  try {
    EXPECT_EQ(bfs(puzzle, options).counts, counts) << name;
    return true;
  } catch (const LimitError& error) {
    std::cout << name << ": " << error.what() << '\n';
    return false;
  }
}

void expect_table(const std::string& file, const std::function<Puzzle(const std::string&)>& make,
                  int least_rows) {
  if (!has_reference_files()) GTEST_SKIP();
  int computed = 0;
  const auto rows = read_reference("public/growth/" + file + "_growth.csv");
  for (const auto& row : rows)
    computed += expect_growth(make(row[0]), numbers_in(row[1]), {}, row[0]) ? 1 : 0;
  std::cout << file << ": " << computed << " of " << rows.size() << " rows computed\n";
  EXPECT_GE(computed, least_rows);
}

auto family(const std::string& prefix, const std::string& suffix = {}) {
  return [=](const std::string& key) { return load(prefix + key + suffix); };
}

auto coloured(const std::string& prefix, const std::string& suffix = {}) {
  return [=](const std::string& key) {
    return load(prefix + std::to_string(key.size()) + suffix).with_colours(key);
  };
}

TEST(Published, Pancake) { expect_table("pancake_cayley", family("pancake:"), 10); }
TEST(Published, BurntPancake) { expect_table("burnt_pancake_cayley", family("burnt-pancake:"), 8); }
TEST(Published, Lrx) { expect_table("lrx_cayley", family("lrx:"), 9); }
TEST(Published, TopSpin) { expect_table("top_spin_cayley", family("topspin:", ",4"), 8); }
TEST(Published, Rings) { expect_table("hungarian_rings", family("rings:"), 80); }
TEST(Published, Heisenberg) { expect_table("heisenberg", family("heisenberg:"), 40); }
TEST(Published, Sl2) { expect_table("sl_2_fund_roots", family("sl:2,"), 9); }
TEST(Published, Sl3) { expect_table("sl_3_fund_roots", family("sl:3,"), 4); }
TEST(Published, LrxCosets) { expect_table("lrx_coset", coloured("lrx:"), 40); }
TEST(Published, TopSpinCosets) { expect_table("top_spin_coset", coloured("topspin:", ",4"), 40); }

TEST(Published, Lx) { expect_table("lx_cayley", family("lx:"), 9); }

TEST(Published, GeneratingSets) {
  const std::map<std::string, std::string> tables{{"all_cycles", "all-cycles"},
                                                  {"all_transpositions", "transpositions"},
                                                  {"block_interchange", "block-interchanges"},
                                                  {"consecutive_k_cycles", "consecutive-cycles"},
                                                  {"coxeter", "coxeter"},
                                                  {"cyclic_coxeter", "cyclic-coxeter"},
                                                  {"derangements", "derangements"},
                                                  {"down_cycles", "down-cycles"},
                                                  {"full_reversals", "reversals"},
                                                  {"increasing_k_cycles", "increasing-cycles"},
                                                  {"involutive_derangements", "matchings"},
                                                  {"larx", "larx"},
                                                  {"lsl_cycles", "lsl"},
                                                  {"prefix_cycles", "prefix-cycles"},
                                                  {"rapaport_m1", "rapaport-m1"},
                                                  {"rapaport_m2", "rapaport-m2"},
                                                  {"signed_reversals", "signed-reversals"},
                                                  {"stars", "stars"},
                                                  {"transposons", "block-transpositions"},
                                                  {"wrapped_k_cycles", "wrapped-cycles"}};
  for (const auto& [file, name] : tables) expect_table(file + "_cayley", family(name + ':'), 3);
}

struct Case {
  std::string key;
  const char* source;
  const char* moves;
  BfsOptions options;
};

void expect_cases(const std::vector<std::vector<std::string>>& rows, std::size_t key_columns,
                  std::size_t counts_column, const std::vector<Case>& cases) {
  std::size_t found = 0;
  for (const Case& known : cases) {
    for (const auto& row : rows) {
      if (!(key_columns == 1 ? row[0] : row[0] + ' ' + row[1]).starts_with(known.key)) continue;
      ++found;
      const Puzzle puzzle = load(known.source);
      Counts counts = numbers_in(row[counts_column]);
      if (known.options.max_depth) counts.resize(*known.options.max_depth + 1);
      expect_growth(known.moves == nullptr ? puzzle : puzzle.with_moves(known.moves), counts,
                    known.options, known.key);
    }
  }
  EXPECT_EQ(found, cases.size());
}

TEST(Published, Cubes) {
  if (!has_reference_files()) GTEST_SKIP();
  const BfsOptions qtm{.metric = Metric::qtm};
  expect_cases(read_reference("public/growth/puzzles_growth.csv"), 1, 1,
               {{"cube_222_fixed_htm", "cube:2", nullptr, {}},
                {"cube_222_fixed_qtm", "cube:2", nullptr, qtm},
                {"cube_222_htm", "cube:3,corners", nullptr, {}},
                {"cube_222_qtm", "cube:3,corners", nullptr, qtm},
                {"cube_222_qstm", "cube:2", "U,D,L,R,F,B", qtm}});
  expect_cases(read_reference("published/growth.csv"), 2, 3,
               {{"cube_3x3x3 HTM", "cube:3", nullptr, {.max_depth = 5}},
                {"cube_3x3x3 QTM", "cube:3", nullptr, {.metric = Metric::qtm, .max_depth = 5}},
                {"cube_UR", "cube:3", "U,R", qtm},
                {"cube_squares", "cube:3", "U2,D2,L2,R2,F2,B2", {}},
                {"cube_U2D2F2", "cube:3", "U2,D2,F2", {}},
                {"cube_U_D_F2_R2_B2_L2 HTM", "cube:3", "U,D,F2,R2,B2,L2", {}}});
}

TEST(Published, SlidingPuzzlesAndHanoi) {
  if (!has_reference_files()) GTEST_SKIP();
  const Puzzle eight = load("sliding:3x3");
  expect_cases(read_reference("published/growth.csv"), 2, 3,
               {{"sliding_2x3", "sliding:2x3", nullptr, {}},
                {"sliding_2x4", "sliding:2x4", nullptr, {}},
                {"sliding_2x5", "sliding:2x5", nullptr, {}},
                {"sliding_2x6", "sliding:2x6", nullptr, {}},
                {"sliding_2x7", "sliding:2x7", nullptr, {}},
                {"sliding_3x3 single-tile; blank in corner", "sliding:3x3", nullptr, {}},
                {"sliding_3x3 single-tile; blank at mid",
                 "sliding:3x3",
                 nullptr,
                 {.root = eight.apply(eight.solved(), "L")}},
                {"sliding_3x3 single-tile; blank in centre",
                 "sliding:3x3",
                 nullptr,
                 {.root = eight.apply(eight.solved(), "L U")}},
                {"sliding_3x4", "sliding:3x4", nullptr, {}},
                {"sliding_4x4", "sliding:4x4", nullptr, {.max_depth = 16}},
                {"sliding_5x5", "sliding:5x5", nullptr, {.max_depth = 14}},
                {"hanoi_4peg_10disc", "hanoi:4x10", nullptr, {}}});
}

// These need no reference files. Sources: CayleyPy's tables, OEIS A058986, A186783, A151944 and
// A382111, and lightln2's SlidingTilesSolver for slides of whole rows.
TEST(Published, GodsNumbers) {
  EXPECT_THAT(bfs(load("cube:2")).counts,
              ElementsAre(1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644));
  EXPECT_EQ(bfs(load("cube:2"), {.metric = Metric::qtm}).depth(), 14U);
  const std::map<std::string, std::size_t> depths{{"cube:3,corners", 11}, {"pancake:11", 13},
                                                  {"lrx:11", 55},         {"sliding:3x3", 31},
                                                  {"hanoi:3x12", 4095},   {"hanoi:4x12", 81}};
  for (const auto& [source, depth] : depths) EXPECT_EQ(bfs(load(source)).depth(), depth) << source;
  EXPECT_EQ(bfs(load("sliding:3x3")).counts.back(), 2U);
  EXPECT_EQ(bfs(load("sliding:3x3"), {.metric = Metric::htm}).depth(), 24U);
  EXPECT_EQ(bfs(load("sliding:2x5"), {.metric = Metric::htm}).depth(), 36U);
}

TEST(Published, KorfsAnomaly) {
  const Puzzle reve = load("hanoi:4x15");
  EXPECT_EQ(bfs(reve).depth(), 130U);
  EXPECT_EQ(Solver{reve}.solve(reve.start().value())->length(), 129);
}

}  // namespace
}  // namespace test
