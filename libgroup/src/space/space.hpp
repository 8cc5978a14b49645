// A puzzle's states as a numbered graph: blocks of words of bits, one bit a state.
//
// Distances count the steps that lead to the root, so a search moves against the steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <libgroup/permutation.hpp>

#include "simd/simd.hpp"
#include "support/interface.hpp"
#include "support/record.hpp"

namespace libgroup::detail {

/// The block above the lower 16 bits, which are a Slot.
using State = std::uint64_t;

constexpr State make_state(std::size_t block, std::size_t slot) { return block << 16U | slot; }
constexpr std::size_t block_of(State state) { return state >> 16U; }
constexpr Slot slot_of(State state) { return static_cast<Slot>(state); }

/// A position written out. What the numbers mean is up to the puzzle.
using Labels = std::vector<Point>;

struct Shape {
  std::size_t blocks = 1;
  std::size_t words = 1;     ///< In a block: at most `max_block_words`.
  std::size_t bits = 1;      ///< In use in a word: the lowest.
  std::uint64_t states = 1;  ///< From which the root can be reached.
  std::size_t steps = 0;
  bool directed = false;
  bool bipartite = false;     ///< All the depths in any one block have the same parity.
  bool word_parallel = true;  ///< Whether the space is a BlockSpace.
  /// If more than 1, just one block is kept of each class under so many symmetries.
  std::size_t symmetries = 1;

  [[nodiscard]] std::size_t total_words() const { return blocks * words; }
  [[nodiscard]] Bits full_word() const { return ~Bits{0} >> (64 - bits); }

  /// The index of a state's word in a bitmap of the whole space.
  [[nodiscard]] std::size_t word_of(State state) const {
    return block_of(state) * words + (slot_of(state) >> 6U);
  }
};

/// The states of a layer.
struct Tally {
  std::uint64_t states = 0;
  /// The pairs of a symmetry and a state that it fixes. By Burnside's lemma, that is the number of
  /// classes times the number of symmetries.
  std::uint64_t fixed = 0;
};

/// How a space is numbered. A stored numbering starts with one of these, so they never change.
enum class Scheme : std::uint64_t { cover = 1, arrangement = 2, hanoi = 3, symmetric = 4 };

/// One thread's view of a level, as it works through blocks.
struct PullContext {
  /// A block's words, which hold its frontier and older states. Null if it is no source just now.
  [[nodiscard]] const Bits* source(std::size_t block) const {
    return place[block] == 0 ? nullptr : window + (place[block] - 1) * words;
  }

  const Bits* window = nullptr;
  const std::uint32_t* place = nullptr;  ///< By block: its index in the window plus 1, or 0.
  std::size_t words = 0;
  Bits* seen = nullptr;             ///< The states of the block that are known so far.
  std::size_t next_block = 0;       ///< The one after this, for prefetching.
  std::vector<const Bits*> ahead;   ///< Blocks worth prefetching.
  std::vector<Source> sources;      ///< Scratch.
  std::vector<std::uint16_t> open;  ///< Scratch, one for each word.
  std::vector<Bits> blocks;         ///< Scratch.
};

class Space : public Interface {
 public:
  [[nodiscard]] virtual Shape shape() const = 0;
  [[nodiscard]] virtual State root() const = 0;
  [[nodiscard]] virtual Labels position(State state) const = 0;

  /// The inverse of `position`. Requires a position from which the root can be reached.
  [[nodiscard]] virtual State locate(const Labels& position) const = 0;

  /// The choices that went into the numbering. Given them, any release numbers the states alike.
  [[nodiscard]] virtual Record numbering() const = 0;

  /// Where a step leads, if it can be made.
  [[nodiscard]] virtual std::optional<State> step(State state, std::size_t step) const = 0;

  /// Makes a step from each state, in place. Requires that all can be made.
  virtual void step_each(std::span<State> states, const std::uint16_t* steps) const {
    for (std::size_t i = 0; i < states.size(); ++i) states[i] = step(states[i], steps[i]).value();
  }

  /// Returns a function that writes the words of a block in which just those states are set whose
  /// labels at these points are the root's. Threads may share it.
  using Selector = std::function<void(std::size_t block, Bits* words)>;
  [[nodiscard]] virtual Selector solved_at(std::vector<Point> points) const = 0;

  /// Writes every state from which one step leads to one of `states`, and returns their number.
  /// `out` has room for `steps` of them for each.
  virtual std::size_t expand(std::span<const State> states, State* out) const = 0;
};

/// A space whose steps move whole words of states at a time.
class BlockSpace : public Space {
 public:
  /// Adds to `context.seen` each state of the block from which one step leads into the frontier.
  /// It may add those from which one leads anywhere into a source.
  virtual void pull(std::size_t block, PullContext& context) const = 0;

  /// Appends every block from which a step leads into this one.
  virtual void dependants(std::size_t block, std::vector<std::size_t>& out) const = 0;

  /// What the `count` states that are set in a block's words stand for.
  [[nodiscard]] virtual Tally tally(std::size_t /*block*/, const Bits* /*words*/,
                                    std::uint64_t count) const {
    return {count, count};
  }
};

}  // namespace libgroup::detail
