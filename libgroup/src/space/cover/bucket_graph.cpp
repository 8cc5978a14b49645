#include "space/cover/bucket_graph.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {
namespace {

class Builder {
 public:
  Builder(const VoltageGraph& graph, const Ranker& top, const Ranker& foot, const Budget& budget)
      : graph_(graph),
        top_(top),
        foot_(foot),
        budget_(budget),
        length_(top.length() + foot.length()),
        count_(graph.nodes * top.size()),
        images_(count_ * length_ + 1),
        number_(count_) {}

  BucketGraph build() {
    span_tree();
    link();
    number_rows();
    result_.number = std::move(number_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] const VoltageGraph::Arc* arcs(std::size_t bucket) const {
    return graph_.arcs.data() + result_.buckets[bucket].coset / top_.size() * graph_.columns();
  }

  // The first `count` base images of t v.
  void follow(std::size_t bucket, VoltageGraph::Arc arc, std::size_t count, Point* out) const {
    const Point* const from = &images_[bucket * length_];
    const Point* const voltage = graph_.voltages[arc.voltage].data();
    for (std::size_t i = 0; i < count; ++i) out[i] = voltage[from[i]];
  }

  // Makes the element whose base images lie in the next free place the representative of its coset.
  void add_bucket(std::uint32_t coset) {
    BaseImages images;
    std::copy_n(&images_[result_.buckets.size() * length_], length_, images.begin());
    top_.sift({images.data(), length_});
    result_.buckets.push_back({coset, foot_.sift({&images[top_.length()], foot_.length()})});
    number_[coset] = static_cast<std::uint32_t>(result_.buckets.size());
  }

  // Prim's algorithm, with a step's index as its weight.
  void span_tree() {
    result_.buckets.reserve(count_);
    std::copy_n(top_.base().begin(), top_.length(), images_.data());
    std::copy_n(foot_.base().begin(), foot_.length(), &images_[top_.length()]);
    add_bucket(0);
    std::vector<std::size_t> tried(graph_.steps);  // by step: the buckets already tried
    for (std::size_t step = 0; result_.buckets.size() < count_;) {
      if (step == graph_.steps) throw std::logic_error("a cover is not connected");
      if (tried[step] == result_.buckets.size()) {
        ++step;
        continue;
      }
      const std::size_t bucket = tried[step]++;
      if (bucket % 65536 == 0) budget_.check_stop();
      const VoltageGraph::Arc arc = arcs(bucket)[step];
      if (arc.node == no_point) continue;
      BaseImages images;
      follow(bucket, arc, top_.length(), images.data());
      const std::uint32_t coset =
          arc.node * top_.size() + top_.sift({images.data(), top_.length()});
      if (number_[coset] != 0) continue;
      follow(bucket, arc, length_, &images_[result_.buckets.size() * length_]);
      add_bucket(coset);
      step = 0;
    }
  }

  // Leaves the rank of h in each edge's `row`.
  void link() {
    const std::size_t columns = graph_.columns();
    result_.edges = Buffer<BucketGraph::Edge>{count_ * columns};
    parallel_ranges(budget_, count_, 1 + 2000 / (columns + 1), [&](auto begin, auto end, auto) {
      for (std::size_t bucket = begin; bucket < end; ++bucket) {
        const VoltageGraph::Arc* const own = arcs(bucket);
        for (std::size_t column = 0; column < columns; ++column) {
          result_.edges[bucket * columns + column] = edge(bucket, own[column]);
        }
      }
    });
  }

  [[nodiscard]] BucketGraph::Edge edge(std::size_t bucket, VoltageGraph::Arc arc) const {
    if (arc.node == no_point) return {no_point, 0};
    BaseImages images;
    follow(bucket, arc, length_, images.data());
    const std::uint32_t target =
        number_[arc.node * top_.size() + top_.sift({images.data(), length_})] - 1;
    const std::span<Point> residue{&images[top_.length()], foot_.length()};
    foot_.divide(residue, result_.buckets[target].gauge);
    return {target, foot_.sift(residue)};
  }

  void number_rows() {
    std::vector<std::uint32_t> row_of(foot_.size(), no_point);
    row_of[0] = 0;
    result_.row_ranks.push_back(0);
    for (std::size_t i = 0; i < result_.edges.size(); ++i) {
      std::uint32_t& row = result_.edges[i].row;
      if (row_of[row] == no_point) {
        row_of[row] = static_cast<std::uint32_t>(result_.row_ranks.size());
        result_.row_ranks.push_back(row);
      }
      row = row_of[row];
    }
  }

  const VoltageGraph& graph_;
  const Ranker& top_;
  const Ranker& foot_;
  const Budget& budget_;
  std::size_t length_;
  std::size_t count_;
  Buffer<Point> images_;          // the base images of each bucket's representative
  Buffer<std::uint32_t> number_;  // by coset: its bucket plus 1, or 0 until it has one
  BucketGraph result_;
};

}  // namespace

BucketGraph build_bucket_graph(const VoltageGraph& graph, const Ranker& top, const Ranker& foot,
                               const Budget& budget) {
  return Builder{graph, top, foot, budget}.build();
}

}  // namespace libgroup::detail::space::cover
