// The loops over lines that are longer than a limb. They are shared as loops.hpp describes.
//
// A `ByteLine` is made from 64 bytes, ORs a permuted line into them by `add(table, line, width,
// twist)`, and gives them back by `store`. A `TabledLimb` ORs bits of lines together by
// `add(sources, line, limbs)`, and then gives its `result()`. It `is_quick` on lines for which that
// costs less than a test for an empty one.
#pragma once

#include <algorithm>
#include <bit>

#include <functional>
#include <utility>

#include "simd/simd.hpp"

namespace libgroup::detail::simd {

/// The buckets to prefetch during the pass that ends before source `next`.
template <std::size_t Count>
std::array<const char*, Count> next_buckets(const LinePass& pass, std::size_t next) {
  std::array<const char*, Count> buckets;
  buckets.fill(reinterpret_cast<const char*>(pass.seen));
  const bool last = next == pass.sources.size();
  const std::size_t count =
      last ? pass.ahead.size() : std::min(max_pass_sources, pass.sources.size() - next);
  for (std::size_t i = 0; i < std::min(count, Count); ++i)
    buckets[i] = reinterpret_cast<const char*>(last ? pass.ahead[i] : pass.sources[next + i].limbs);
  return buckets;
}

// Returns whether any line is still open. A ByteLine also holds the start of the next line, and
// stores that as it found it. So the next is loaded first, and need not wait for that store.
template <class ByteLine, std::size_t Count>
LIBGROUP_TARGET bool gather_bytes_from(const LinePass& pass, std::size_t first) {
  std::array<Source, Count> sources;
  std::copy_n(&pass.sources[first], Count, sources.begin());
  const auto ahead = next_buckets<max_pass_sources + 2>(pass, first + Count);
  const std::size_t width = pass.width;

  auto* const seen = reinterpret_cast<std::uint8_t*>(pass.seen);
  bool open = false;
  ByteLine next{seen};
  for (std::size_t u = 0, lines = pass.lines; u < lines; ++u) {
    for (const char* const bucket : ahead) __builtin_prefetch(bucket + u * width, 0, 2);
    ByteLine line = next;
    next = ByteLine{seen + (u + 1) * width};
#pragma GCC unroll 4
    for (const Source& source : sources) {
      const std::size_t slot = source.row[u];
      line.add(source.tables + (slot & 63U) * ByteLine::table_bytes,
               reinterpret_cast<const std::uint8_t*>(source.limbs) + (slot >> 6U) * width, width,
               *source.twist);
    }
    open |= !line.is_full(width);
    line.store(seen + u * width);
  }
  return open;
}

template <class ByteLine>
void gather_bytes(const LinePass& pass) {
  constexpr std::array by_count{gather_bytes_from<ByteLine, 1>, gather_bytes_from<ByteLine, 2>,
                                gather_bytes_from<ByteLine, 3>, gather_bytes_from<ByteLine, 4>};
  static_assert(by_count.size() == max_pass_sources && std::endian::native == std::endian::little);
  bool open = true;
  for (std::size_t first = 0; open && first < pass.sources.size(); first += max_pass_sources)
    open = by_count[std::min(max_pass_sources, pass.sources.size() - first) - 1](pass, first);
}

/// The limbs of a line: `Fixed`, unless that is 0. Short loops are then unrolled, and never
/// mispredicted.
template <std::size_t Fixed>
std::size_t limbs_of(const LinePass& pass) {
  return Fixed != 0 ? Fixed : (pass.width + 63) / 64;
}

inline bool is_full_line(const Bits* line, std::size_t limbs, Bits last) {
  Bits all = line[limbs - 1] | ~last;
  for (std::size_t j = 0; j + 1 < limbs; ++j) all &= line[j];
  return all == ~Bits{0};
}

// With zeros on both sides of a line, a rotation is the OR of two windows on it.
template <class Tag, std::size_t Fixed>
LIBGROUP_TARGET void gather_rotated_lines(const LinePass& pass) {
  const std::size_t limbs = limbs_of<Fixed>(pass);
  const std::size_t width = pass.width;
  const Bits last = ~Bits{0} >> (64 * limbs - width);
  std::array<Bits, 3 * Fixed + 1> own{};
  Bits* const padded = Fixed != 0 ? own.data() : pass.scratch;
  if (Fixed == 0) std::fill_n(padded, 3 * limbs + 1, 0);
  for (std::size_t u = 0; u < pass.lines; ++u) {
    Bits* const seen = pass.seen + u * limbs;
    if (is_full_line(seen, limbs, last)) continue;
    for (const Source& source : pass.sources) {
      const Bits* const line = source.limbs + source.row[2 * u] * limbs;
      Bits any = 0;
      for (std::size_t j = 0; j < limbs; ++j) any |= padded[limbs + j] = line[j];
      if (any == 0) continue;
      const std::size_t turn = 64 * limbs + source.row[2 * u + 1];
      for (const std::size_t start : {turn, turn - width}) {
        const Bits* const from = padded + start / 64;
        const std::size_t shift = start % 64;
#pragma omp simd if (simd : Fixed == 0)
        for (std::size_t j = 0; j < limbs; ++j)
          seen[j] |= from[j] >> shift | from[j + 1] << 1U << (63 - shift);
      }
    }
    seen[limbs - 1] &= last;
  }
}

/// `Tag` only gives each instruction set its own copy.
template <class Tag>
void gather_rotated(const LinePass& pass) {
  constexpr auto by_limbs = []<std::size_t... Fixed>(std::index_sequence<Fixed...>) {
    return std::array{gather_rotated_lines<Tag, Fixed>...};
  }
  (std::make_index_sequence<9>{});
  const std::size_t limbs = limbs_of<0>(pass);
  by_limbs[limbs < by_limbs.size() ? limbs : 0](pass);
}

template <class TabledLimb, std::size_t Fixed>
LIBGROUP_TARGET void add_tabled_line(const LinePass& pass, std::span<const Source> sources,
                                     std::size_t u) {
  const std::size_t limbs = limbs_of<Fixed>(pass);
  Bits* const seen = pass.seen + u * limbs;
  std::array<TabledLimb, Fixed> sums{};
  for (const Source& source : sources) {
    const Bits* const line = source.limbs + source.row[2 * u] * limbs;
    const std::size_t map = source.row[2 * u + 1];
    const auto* const table = reinterpret_cast<const LimbSources*>(source.tables) + map * limbs;
    if (map == 0) {
      for (std::size_t j = 0; j < limbs; ++j) seen[j] |= line[j];
      continue;
    }
    if (!TabledLimb::is_quick(limbs) && std::all_of(line, line + limbs, std::logical_not{}))
      continue;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < Fixed; ++j) sums[j].add(table[j], line, Fixed);
    for (std::size_t j = 0; Fixed == 0 && j < limbs; ++j) {
      if (seen[j] == ~Bits{0}) continue;
      TabledLimb sum;
      sum.add(table[j], line, limbs);
      seen[j] |= sum.result();
    }
  }
#pragma GCC unroll 8
  for (std::size_t j = 0; j < Fixed; ++j) seen[j] |= sums[j].result();
}

template <class TabledLimb, std::size_t Fixed>
LIBGROUP_TARGET void gather_tabled_lines(const LinePass& pass) {
  const std::size_t limbs = limbs_of<Fixed>(pass);
  const Bits last = ~Bits{0} >> (64 * limbs - pass.width);
  bool open = true;
  for (std::size_t first = 0; open && first < pass.sources.size(); first += max_pass_sources) {
    const auto sources =
        pass.sources.subspan(first, std::min(max_pass_sources, pass.sources.size() - first));
    const auto ahead = next_buckets<max_pass_sources>(pass, first + sources.size());
    open = false;
    for (std::size_t u = 0; u < pass.lines; ++u) {
      if (is_full_line(pass.seen + u * limbs, limbs, last)) continue;
      open = true;
      for (const char* const bucket : ahead) __builtin_prefetch(bucket + u * limbs * 8, 0, 2);
      add_tabled_line<TabledLimb, Fixed>(pass, sources, u);
    }
  }
}

template <class TabledLimb>
void gather_tabled(const LinePass& pass) {
  constexpr auto by_limbs = []<std::size_t... Fixed>(std::index_sequence<Fixed...>) {
    return std::array{gather_tabled_lines<TabledLimb, Fixed>...};
  }
  (std::make_index_sequence<9>{});
  const std::size_t limbs = limbs_of<0>(pass);
  by_limbs[limbs < by_limbs.size() ? limbs : 0](pass);
}

}  // namespace libgroup::detail::simd
