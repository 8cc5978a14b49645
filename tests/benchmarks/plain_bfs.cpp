// The baseline: a plain breadth-first search with two bits a state, which unranks each state, moves
// it, and ranks it again. Usage: plain_bfs SOURCE THREADS. Prints the layer sizes, as grp's JSON
// does.
#include <array>
#include <atomic>
#include <bit>
#include <iostream>
#include <string>
#include <vector>

#include <libgroup/libgroup.hpp>

#include "group/prove_order.hpp"
#include "perm/steps.hpp"
#include "space/cover/ranker.hpp"
#include "support/parallel.hpp"
#include "support/reference.hpp"

namespace {

using namespace libgroup::detail::chain;
using namespace libgroup::detail::group;
using namespace libgroup::detail::perm;
using namespace libgroup::detail::space::cover;
using namespace libgroup::detail::support;
using libgroup::Point;

// The two bits are 0 for unseen, 1 or 2 for the frontier by its parity, and 3 for done.
template <class Neighbours>
void search(std::uint64_t states, const Budget& budget, const Neighbours& for_each_neighbour) {
  constexpr std::uint64_t low_bits = 0x5555555555555555;
  std::vector<std::atomic<std::uint64_t>> words((states + 31) / 32);
  words[0] = 1;
  std::cout << "[1";
  for (std::uint64_t found = 1, mark = 1; found < states; mark ^= 3U) {
    std::atomic<std::uint64_t> layer{0};
    parallel_ranges(budget, words.size(), 4096, [&](std::size_t begin, std::size_t end, auto) {
      std::uint64_t fresh = 0;
      for (std::size_t w = begin; w < end; ++w) {
        const std::uint64_t same = ~(words[w].load(std::memory_order_relaxed) ^ mark * low_bits);
        const std::uint64_t frontier = same & same >> 1U & low_bits;
        if (frontier != 0) words[w] |= frontier * 3;
        for (std::uint64_t left = frontier; left != 0; left &= left - 1) {
          for_each_neighbour(
              w * 32 + static_cast<unsigned>(std::countr_zero(left)) / 2, [&](std::uint64_t next) {
                std::atomic<std::uint64_t>& word = words[next / 32];
                const std::uint64_t shift = next % 32 * 2;
                if ((word.load(std::memory_order_relaxed) >> shift & 3U) != 0) return;
                fresh += (word.fetch_or((mark ^ 3U) << shift) >> shift & 3U) == 0 ? 1U : 0U;
              });
        }
      }
      layer += fresh;
    });
    found += layer;
    std::cout << ',' << layer;
  }
  std::cout << "]\n";
}

void search_hanoi(std::uint64_t pegs, std::uint64_t discs, const Budget& budget) {
  std::uint64_t states = 1;
  for (std::uint64_t i = 0; i < discs; ++i) states *= pegs;
  search(states, budget, [=](std::uint64_t state, const auto& visit) {
    std::array<std::uint64_t, 8> top{};  // the place value of each peg's top disc
    std::uint64_t rest = state;
    for (std::uint64_t value = 1; value < states; value *= pegs, rest /= pegs) {
      if (top[rest % pegs] == 0) top[rest % pegs] = value;
    }
    for (std::uint64_t from = 0; from < pegs; ++from) {
      for (std::uint64_t to = 0; top[from] != 0 && to < pegs; ++to) {
        if (top[to] == 0 || top[from] < top[to]) visit(state + (to - from) * top[from]);
      }
    }
  });
}

void search_group(const libgroup::Puzzle& puzzle, const Budget& budget) {
  const Steps steps = make_steps(to_perms(puzzle.generators()), puzzle.metric());
  Random random{1};
  ProvenChain chain = proven_chain(steps.perms, steps.perms.front().size(), random, budget);
  chain.expect_sifts(1000000, budget);
  const Ranker ranker{*chain, 0, chain->length()};
  search(ranker.size(), budget, [&](std::uint64_t state, const auto& visit) {
    const BaseImages images = ranker.images(static_cast<std::uint32_t>(state));
    for (const Perm& step : steps.perms) {
      BaseImages moved;
      for (std::size_t i = 0; i < ranker.length(); ++i) moved[i] = step[images[i]];
      visit(ranker.sift({moved.data(), ranker.length()}));
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  if (arguments.size() != 2) return 2;
  const Budget budget{static_cast<unsigned>(std::stoul(arguments[1]))};
  if (arguments[0].starts_with("hanoi")) {
    search_hanoi(test::numbers_in(arguments[0]).at(0), test::numbers_in(arguments[0]).at(1),
                 budget);
  } else {
    search_group(libgroup::load(arguments[0]), budget);
  }
}
