// The inner loops of the breadth-first search, once for each instruction set. Intrinsics live in
// this folder alone, behind `select_simd`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <libgroup/kernel.hpp>

#include "support/buffer.hpp"

namespace libgroup::detail::simd {

/// 64 states, one a bit.
using Bits = std::uint64_t;

/// A place in a bucket: the limb in the upper ten bits, the bit in the lower six.
using Slot = std::uint16_t;
inline constexpr std::size_t max_bucket_limbs = 1024;

/// A permutation of a limb's bits: bit i of the result is bit `map[i]` of the source.
using BitPermutation = std::array<std::uint8_t, 64>;

/// A neighbouring bucket. Limb u of it, as seen from here, is limb `row[u] >> 6` permuted by map
/// `row[u] & 63`.
struct Source {
  const Bits* limbs;
  const Slot* row;
};

/// The most sources of one pass: more would spill their pointers from the registers.
inline constexpr std::size_t max_pass_sources = 4;

/// One pass over the limbs of a bucket.
struct Pass {
  Bits* seen = nullptr;
  std::size_t limbs = 0;
  std::span<const std::uint16_t> open;  ///< The only limbs to work on. Empty for all.
  const std::uint8_t* tables = nullptr;
  std::span<const Source> sources;
  /// Buckets that a later pass will read, to be prefetched meanwhile.
  std::array<const Bits*, 8> ahead{};
};

/// Takes a limb w to `(w << distance) & up | (w >> distance) & down`.
struct MaskedShift {
  unsigned distance = 0;
  Bits up = 0;
  Bits down = 0;
};

struct Outcome {
  std::uint64_t fresh;  ///< How many states are new.
  bool full;
};

struct SimdOps {
  Kernel instruction_set;

  /// The maps in the form that `gather` takes as `tables`.
  Buffer<std::uint8_t> (*prepare)(std::span<const BitPermutation> maps);

  /// ORs the sources into the bucket.
  void (*gather)(const Pass& pass);

  /// ORs each of the shifts of each source limb into the same limb of the bucket.
  void (*shift)(Bits* seen, const Bits* source, std::size_t limbs,
                std::span<const MaskedShift> shifts);

  /// The number of limbs that are open, that is, not full.
  std::size_t (*count_open)(const Bits* seen, std::size_t limbs, Bits full);

  /// out = a | b. `out` may be `a`.
  void (*unite)(Bits* out, const Bits* a, const Bits* b, std::size_t limbs);

  /// Adds to `own` what of `seen` is in neither `own` nor `other`, and leaves just that in `seen`.
  Outcome (*commit)(Bits* seen, Bits* own, const Bits* other, std::size_t limbs, Bits full);
};

/// Throws InputError if this CPU cannot run that instruction set.
const SimdOps& select_simd(Kernel instruction_set);

const SimdOps& portable_ops();
const SimdOps& avx2_ops();
const SimdOps& avx512_ops();

}  // namespace libgroup::detail::simd
