// The buckets of a cover: one for each node and right coset H t, joined by edges t v = h t'.
//
// The representatives t follow a spanning tree that always takes the earliest step that it can.
// That numbers the buckets so that neighbours by early steps lie close in memory, and makes h
// trivial along the tree, where a move is then a plain OR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/cover/ranker.hpp"
#include "space/cover/voltage_graph.hpp"
#include "support/budget.hpp"
#include "support/buffer.hpp"

namespace libgroup::detail::space::cover {

struct BucketGraph {
  struct Edge {
    std::uint32_t bucket;  ///< no_point where the step cannot be made.
    std::uint32_t row;     ///< An index into `row_ranks`.
  };

  /// The representative is `gauge` in H times the chain's own representative of the coset.
  struct Bucket {
    std::uint32_t coset;  ///< node * cosets + the coset's rank.
    std::uint32_t gauge;
  };

  std::vector<Bucket> buckets;           ///< The root's first.
  Buffer<std::uint32_t> number;          ///< By coset: its bucket plus 1.
  Buffer<Edge> edges;                    ///< The voltage graph's columns, for each bucket.
  std::vector<std::uint32_t> row_ranks;  ///< The distinct h, the identity first.
};

/// `top` ranks the cosets and `foot` ranks H: together they are the levels of one chain.
BucketGraph build_bucket_graph(const VoltageGraph& graph, const Ranker& top, const Ranker& foot,
                               const Budget& budget);

}  // namespace libgroup::detail::space::cover
