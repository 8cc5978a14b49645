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

/// An entry of a row. For lines of up to 64 places: the line, above six bits for the place.
using Slot = std::uint16_t;
inline constexpr std::size_t max_bucket_limbs = 1024;

/// The same for rows of two entries a line. A few such buckets fit in a core's cache.
inline constexpr std::size_t max_long_bucket_limbs = std::size_t{1} << 15U;

/// A permutation of a limb's bits: bit i of the result is bit `map[i]` of the source.
using BitPermutation = std::array<std::uint8_t, 64>;

/// A permutation of the bits of a byte, in each form that an instruction set wants.
struct Twist {
  /// By the first eight entries of the map.
  explicit Twist(const BitPermutation& map);

  std::array<std::uint8_t, 8> sources{};  ///< Those entries.
  std::array<std::uint8_t, 256> image{};
  std::array<std::uint8_t, 16> high{};  ///< The image of each upper nibble.
  std::uint64_t matrix = 0;             ///< Over GF(2), with the row of bit 0 in the top byte.
};

/// A neighbouring bucket. Its row says where each line of this bucket lies in it, and which of the
/// maps in its tables gives the order.
struct Source {
  const Bits* limbs;
  const Slot* row;
  const std::uint8_t* tables = nullptr;
  const Twist* twist = nullptr;
};

/// The most sources of one pass: more would spill their pointers from the registers.
inline constexpr std::size_t max_pass_sources = 4;

/// One pass over a bucket whose lines are limbs. Limb u of a source, as seen from here, is its limb
/// `row[u] >> 6` permuted by map `row[u] & 63`.
struct Pass {
  Bits* seen = nullptr;
  std::size_t limbs = 0;
  std::span<const std::uint16_t> open;  ///< The only limbs to work on. Empty for all.
  std::span<const Source> sources;
  /// Buckets that a later pass will read, to be prefetched meanwhile.
  std::array<const Bits*, 8> ahead{};
};

/// All the sources of a bucket whose lines are longer than a limb.
struct LinePass {
  Bits* seen = nullptr;     ///< With a cache line to spare after it.
  Bits* scratch = nullptr;  ///< Of `scratch_limbs`.
  std::size_t lines = 0;
  std::size_t width = 0;
  std::span<const Source> sources;
  std::span<const Bits* const> ahead;  ///< Buckets that the next call will read first.
};
inline constexpr std::size_t scratch_limbs = 3 * max_bucket_limbs + 8;

/// The bytes that a line of bytes may have.
inline constexpr std::size_t min_line_bytes = 32;
inline constexpr std::size_t max_line_bytes = 64;

/// Where each bit of a limb comes from, in a line of up to `max_tabled_bits`.
struct alignas(64) LimbSources {
  std::array<std::uint8_t, 64> byte;    ///< Modulo 64.
  std::array<std::uint8_t, 64> mask;    ///< 0 past the end of the line.
  std::array<std::uint8_t, 64> window;  ///< The byte divided by 16.

  void set(std::size_t bit, std::size_t source) {
    byte.at(bit) = static_cast<std::uint8_t>(source / 8 % 64);
    mask.at(bit) = static_cast<std::uint8_t>(1U << (source % 8));
    window.at(bit) = static_cast<std::uint8_t>(source / 128);
  }
};
inline constexpr std::size_t max_tabled_bits = 4096;

/// Takes a limb w to `(w << distance) & up | (w >> distance) & down`.
struct MaskedShift {
  unsigned distance = 0;
  Bits up = 0;
  Bits down = 0;
};

/// The first eight labels of eight images of a position, in which a label is
/// `relabel[labels[source]]`. The sources of each image run backwards, so that it reads as a
/// number. Two images in a row share their relabelling.
struct alignas(64) ImageBlock {
  static constexpr std::size_t max_places = 128;
  static constexpr std::size_t max_labels = 64;

  std::array<std::uint8_t, 64> sources;
  std::array<std::array<std::uint8_t, max_labels>, 4> relabels;
};
inline constexpr std::size_t max_image_blocks = 256;

struct Outcome {
  std::uint64_t fresh;  ///< How many states are new.
  bool full;
};

/// Picks those bits of so many limbs in which the mask differs from `flip`.
struct Sieve {
  const Bits* mask;
  Bits flip;
  std::size_t limbs;
};

struct RunOps {
  /// ORs so many bits into others, which they do not overlap. Touches no limb beyond them.
  void (*add_run)(Bits* to, std::size_t to_bit, const Bits* from, std::size_t from_bit,
                  std::size_t count);

  /// Writes the bits that the sieve picks, in their order, to a run with a limb to spare.
  void (*extract)(Bits* run, const Bits* from, Sieve sieve);

  /// ORs the bits of a run with two limbs to spare into those that the sieve picks.
  void (*deposit)(Bits* to, const Bits* run, Sieve sieve);

  bool sieves_quickly;  ///< Whether this CPU does those two a limb at a time.
};

struct SimdOps {
  Kernel instruction_set;

  /// The maps in the form that `gather` takes as `tables`.
  Buffer<std::uint8_t> (*prepare)(std::span<const BitPermutation> maps);

  /// ORs the sources into the bucket.
  void (*gather)(const Pass& pass);

  /// The maps in the form that `gather_bytes` takes as `tables`.
  Buffer<std::uint8_t> (*prepare_bytes)(std::span<const BitPermutation> maps, std::size_t width);

  /// Lines of `width` bytes, with no gaps. The row is read as for limbs, but the maps permute
  /// bytes. The source's twist then permutes the bits of each.
  void (*gather_bytes)(const LinePass& pass);

  /// Lines of `width` bits, each in whole limbs. Line u of a source is its line `row[2u]`, from bit
  /// `row[2u + 1]` on and round again.
  void (*gather_rotated)(const LinePass& pass);

  /// The same, but that `row[2u + 1]` is the number of a map. A map is a LimbSources for each limb,
  /// and map 0 is the identity.
  void (*gather_tabled)(const LinePass& pass);

  /// ORs each of the shifts of each source limb into the same limb of the bucket.
  void (*shift)(Bits* seen, const Bits* source, std::size_t limbs,
                std::span<const MaskedShift> shifts);

  /// The number of limbs that are open, that is, not full.
  std::size_t (*count_open)(const Bits* seen, std::size_t limbs, Bits full);

  /// The number of bits that are set in both.
  std::uint64_t (*count_common)(const Bits* a, const Bits* b, std::size_t limbs);

  /// out = a | b. `out` may be `a`.
  void (*unite)(Bits* out, const Bits* a, const Bits* b, std::size_t limbs);

  /// Adds to `own` what of `seen` is in neither `own` nor `other`, and leaves just that in `seen`.
  /// `full` has the bits that are states.
  Outcome (*commit)(Bits* seen, Bits* own, const Bits* other, std::size_t limbs, const Bits* full);

  RunOps runs;

  /// Returns the least image, and sets a bit of `ties`, which has a byte for each block, for each
  /// image that equals it. Null where that is no faster than a label at a time.
  using LeastImage = std::uint64_t (*)(std::span<const ImageBlock> blocks,
                                       std::span<const std::uint32_t> labels, std::uint8_t* ties);
  LeastImage least_image;
};

/// Throws InputError if this CPU cannot run that instruction set.
const SimdOps& select_simd(Kernel instruction_set);

const SimdOps& portable_ops();
const SimdOps& avx2_ops();
const SimdOps& avx512_ops();

}  // namespace libgroup::detail::simd
