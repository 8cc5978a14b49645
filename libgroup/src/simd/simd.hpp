// The inner loops of the breadth-first search, once for each instruction set. Intrinsics live in
// this folder alone, behind `select_kernel`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <libgroup/kernel.hpp>

#include "support/buffer.hpp"

namespace libgroup::detail {

/// 64 states, one a bit.
using Bits = std::uint64_t;

/// A place in a block: the word in the upper ten bits, the bit in the lower six.
using Slot = std::uint16_t;
inline constexpr std::size_t max_block_words = 1024;

/// A permutation of a word's bits: bit i of the result is bit `map[i]` of the source.
using BitMap = std::array<std::uint8_t, 64>;

/// A neighbouring block. Word u of it, as seen from here, is word `row[u] >> 6` permuted by map
/// `row[u] & 63`.
struct Source {
  const Bits* words;
  const Slot* row;
};

/// The most sources of one pass: more would spill their pointers from the registers.
inline constexpr std::size_t max_pass_sources = 4;

/// One pass over the words of a block.
struct Pass {
  Bits* seen = nullptr;
  std::size_t words = 0;
  std::span<const std::uint16_t> open;  ///< The only words to work on. Empty for all.
  const std::uint8_t* tables = nullptr;
  std::span<const Source> sources;
  /// Blocks that a later pass will read, to be prefetched meanwhile.
  std::array<const Bits*, 8> ahead{};
};

/// Takes a word w to `(w << distance) & up | (w >> distance) & down`.
struct MaskedShift {
  unsigned distance = 0;
  Bits up = 0;
  Bits down = 0;
};

struct Outcome {
  std::uint64_t fresh;  ///< How many states are new.
  bool full;
};

struct KernelOps {
  Kernel kernel;

  /// The maps in the form that `gather` takes as `tables`.
  Buffer<std::uint8_t> (*prepare)(std::span<const BitMap> maps);

  /// ORs the sources into the block.
  void (*gather)(const Pass& pass);

  /// ORs each of the shifts of each source word into the same word of the block.
  void (*shift)(Bits* seen, const Bits* source, std::size_t words,
                std::span<const MaskedShift> shifts);

  /// The number of words that are open, that is, not full.
  std::size_t (*count_open)(const Bits* seen, std::size_t words, Bits full);

  /// out = a | b. `out` may be `a`.
  void (*unite)(Bits* out, const Bits* a, const Bits* b, std::size_t words);

  /// Adds to `own` what of `seen` is in neither `own` nor `other`, and leaves just that in `seen`.
  Outcome (*commit)(Bits* seen, Bits* own, const Bits* other, std::size_t words, Bits full);
};

/// Throws InputError if this CPU cannot run the kernel.
const KernelOps& select_kernel(Kernel kernel);

const KernelOps& portable_kernel();
const KernelOps& avx2_kernel();
const KernelOps& avx512_kernel();

}  // namespace libgroup::detail
