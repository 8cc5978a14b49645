// How an arrangement of pieces is cut into chunks, and how the pieces that they use are counted.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <vector>

#include "space/ranked/pieces.hpp"

namespace libgroup::detail::space::ranked {

inline constexpr std::size_t chunk_values = 256;
inline constexpr std::size_t max_tallies = 4096;

/// A chunk is a byte, and no place straddles two. Requires 2 to `chunk_values` symbols.
struct ChunkLayout {
  explicit ChunkLayout(const PieceOrbit& orbit)
      : places(orbit.places.size()),
        symbols(orbit.symbols.size()),
        bits(std::bit_width(symbols - 1)),
        per_chunk(8 / bits) {
    assert(symbols >= 2 && symbols <= chunk_values);
  }

  [[nodiscard]] std::size_t chunks() const { return (places + per_chunk - 1) / per_chunk; }

  /// The lowest bit of a place's symbol.
  [[nodiscard]] std::size_t shift(std::size_t place) const {
    return place / per_chunk * 8 + place % per_chunk * bits;
  }

  /// The symbols in a value of a chunk, or none if some of its bits are not those of a symbol.
  [[nodiscard]] StateVector decode(std::size_t chunk, std::size_t value) const {
    StateVector result(std::min(per_chunk, places - chunk * per_chunk));
    for (Point& symbol : result) {
      symbol = static_cast<Point>(value) & ((1U << bits) - 1);
      value >>= bits;
      if (symbol >= symbols) return {};
    }
    return value == 0 ? result : StateVector{};
  }

  std::size_t places;
  std::size_t symbols;
  std::size_t bits;
  std::size_t per_chunk;
};

/// A tally counts the pieces used of each kind, in mixed radix. The commonest kind is left out,
/// since the number of places used implies its count.
class PieceCounts {
 public:
  /// Keeps a reference to `orbit`.
  explicit PieceCounts(const PieceOrbit& orbit) : orbit_(orbit), strides_(orbit.counts.size()) {
    const auto commonest = std::ranges::max_element(orbit.counts);
    for (std::size_t kind = 0; kind < strides_.size() && count_ <= max_tallies; ++kind) {
      if (&orbit.counts[kind] == &*commonest) continue;
      strides_[kind] = count_;
      count_ *= orbit.counts[kind] + 1;
    }
  }

  /// Exact up to `max_tallies`.
  [[nodiscard]] std::size_t count() const { return count_; }

  [[nodiscard]] std::size_t of(const StateVector& symbols) const {
    std::size_t tally = 0;
    for (const Point symbol : symbols) tally += strides_[orbit_.kind_of[symbol]];
    return tally;
  }

  /// Whether there are pieces left for these symbols after those of the tally.
  [[nodiscard]] bool allow(std::size_t tally, const StateVector& symbols) const {
    return std::ranges::all_of(symbols, [&](Point symbol) {
      const std::size_t kind = orbit_.kind_of[symbol];
      const std::size_t stride = strides_[kind];
      if (stride == 0) return true;
      const bool left = tally / stride % (orbit_.counts[kind] + 1) < orbit_.counts[kind];
      tally += stride;
      return left;
    });
  }

 private:
  const PieceOrbit& orbit_;
  std::vector<std::size_t> strides_;
  std::size_t count_ = 1;
};

}  // namespace libgroup::detail::space::ranked
