// Where the bitmaps of a search lie: in this process or shared out among several, and in memory or
// on disk. Buckets are the unit of both.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <libgroup/cluster.hpp>

#include "space/space.hpp"

namespace libgroup::detail::bfs {

struct BucketRange {
  std::size_t first = 0;
  std::size_t last = 0;  ///< One past.

  [[nodiscard]] std::size_t size() const { return last - first; }
  [[nodiscard]] bool contains(std::size_t bucket) const { return bucket >= first && bucket < last; }

  /// The index-th part of so many buckets. It may be short, or empty.
  [[nodiscard]] BucketRange part(std::size_t index, std::size_t buckets) const {
    return {std::min(last, first + index * buckets), std::min(last, first + (index + 1) * buckets)};
  }
};

inline std::size_t parts_in(std::size_t count, std::size_t part) {
  return (count + part - 1) / part;
}

/// How many buckets make about a mebibyte, the unit of reading and writing.
inline std::size_t chunk_buckets(const space::Shape& shape) {
  return std::max<std::size_t>(1,
                               std::min(shape.buckets / 64, (std::size_t{1} << 17) / shape.limbs));
}

struct Placement {
  Cluster* cluster = nullptr;
  std::filesystem::path scratch{};  ///< The folder of the bitmaps, if they are on disk.
  std::uint64_t window_bytes = 0;   ///< On disk: the memory for the sources, beyond the least.

  [[nodiscard]] std::size_t rank() const { return cluster != nullptr ? cluster->rank() : 0; }
  [[nodiscard]] std::size_t ranks() const { return cluster != nullptr ? cluster->size() : 1; }
  [[nodiscard]] bool on_disk() const { return !scratch.empty(); }

  /// Whether any state is one memory access away.
  [[nodiscard]] bool is_whole() const { return ranks() == 1 && !on_disk(); }

  [[nodiscard]] std::size_t largest_share(const space::Shape& shape) const {
    return parts_in(shape.buckets, ranks());
  }
  /// Of one bitmap, on the rank with the largest share.
  [[nodiscard]] Integer bitmap_bytes(const space::Shape& shape) const {
    return Integer{largest_share(shape)} * shape.limbs * sizeof(simd::Bits);
  }
  [[nodiscard]] BucketRange share(const space::Shape& shape) const {
    return BucketRange{0, shape.buckets}.part(rank(), largest_share(shape));
  }

  /// A slab is as much of a share as the window holds.
  [[nodiscard]] std::size_t slab_buckets(const space::Shape& shape) const {
    const std::size_t all = largest_share(shape);
    if (!on_disk()) return all;
    const std::size_t most =
        chunk_buckets(shape) + window_bytes / (shape.limbs * sizeof(simd::Bits));
    return parts_in(all, parts_in(all, most));
  }
  [[nodiscard]] std::size_t slabs(const space::Shape& shape) const {
    return parts_in(largest_share(shape), slab_buckets(shape));
  }

  // The rest must be called by all ranks together.

  void sum(std::span<std::uint64_t> values) const {
    if (ranks() > 1) cluster->sum(values);
  }

  [[nodiscard]] std::uint64_t sum(std::uint64_t value) const {
    sum({&value, 1});
    return value;
  }

  /// The values of all ranks, in order.
  [[nodiscard]] std::vector<std::uint64_t> gather(std::span<const std::uint64_t> values) const {
    std::vector<std::uint64_t> sizes(ranks());
    sizes[rank()] = values.size();
    sum(sizes);
    std::vector<std::uint64_t> all;
    for (std::size_t r = 0; r < ranks(); ++r) {
      if (r == rank()) all.insert(all.end(), values.begin(), values.end());
      if (r != rank()) all.resize(all.size() + sizes[r]);
    }
    sum(all);
    return all;
  }
};

}  // namespace libgroup::detail::bfs
