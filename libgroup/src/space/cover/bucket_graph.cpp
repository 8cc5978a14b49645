#include "space/cover/bucket_graph.hpp"

#include <algorithm>
#include <stdexcept>

#include "chain/orbits.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {

std::vector<Point> tracked_points(const chain::Chain& chain, const Ranker& factor) {
  std::vector<Point> points = chain.base();
  std::vector<Perm> generators;
  for (std::size_t i = 0; i < factor.length(); ++i) {
    for (const chain::SharedPerm& generator : factor.level(i).generators())
      generators.push_back(*generator);
  }
  for (const chain::Orbit& orbit : chain::moved_orbits(generators)) {
    for (const Point point : orbit) {
      if (std::ranges::count(points, point) == 0) points.push_back(point);
    }
  }
  return points;
}

BucketGraph::BucketGraph(const VoltageGraph& graph, const chain::Chain& chain, std::size_t cut,
                         const Ranker& factor, const Budget& budget)
    : top_(chain, 0, cut),
      foot_(chain, cut, chain.length()),
      factor_(factor),
      columns_(graph.columns()),
      count_(graph.nodes * top_.size() / factor.size()),
      tracked_(tracked_points(chain, factor)),
      number_(factor.size() == 1 ? count_ : 0),
      edges_(count_ * columns_) {
  assert(factor.size() <= max_factor_order && tracked_.size() <= BaseImages{}.size());
  const auto index = [&](Point point) {
    return static_cast<Point>(std::ranges::find(tracked_, point) - tracked_.begin());
  };
  for (std::size_t i = 0; i < factor.length(); ++i) {
    std::vector<Perm>& level = factor_levels_.emplace_back();
    for (const Point point : factor.level(i).orbit()) {
      Perm& entry = level.emplace_back(1, index(point));
      for (const Point image : product(tracked_, factor.level(i).representative(point)))
        entry.push_back(index(image));
    }
  }
  for (std::uint32_t a = 0; a < factor.size(); ++a) factor_inverses_.push_back(factor.inverse(a));

  Buffer<Point> images{count_ * tracked_.size() + 1};  // of the tracked points, under each t
  span_tree(graph, images, budget);
  link(graph, images, budget);
  number_rows();
}

// Multiplies on the left by the element of A that makes its base images least, and returns that.
std::uint32_t BucketGraph::make_least(BaseImages& images) const {
  std::uint32_t rank = 0;
  std::uint32_t stride = 1;
  for (const std::vector<Perm>& level : factor_levels_) {
    const auto least =
        std::ranges::min_element(level, {}, [&](const Perm& entry) { return images[entry[0]]; });
    const BaseImages before = images;
    for (std::size_t i = 0; i < tracked_.size(); ++i) images[i] = before[(*least)[i + 1]];
    rank += stride * static_cast<std::uint32_t>(least - level.begin());
    stride *= static_cast<std::uint32_t>(level.size());
  }
  return rank;
}

BucketGraph::Vertex BucketGraph::sift(std::size_t node, BaseImages images) const {
  const std::uint32_t a = make_least(images);
  const std::uint64_t rank = top_.sift({images.data(), top_.length() + foot_.length()});
  return {node * top_.size() + rank, foot_.sift({&images[top_.length()], foot_.length()}), a};
}

// If a' g = h' T and a t = h T, then g = (a'^-1 a) (h' h^-1) t.
BucketGraph::Edge BucketGraph::split(std::size_t node, BaseImages& images) const {
  const std::uint32_t a = make_least(images);
  const std::uint32_t target =
      find(node * top_.size() + top_.sift({images.data(), top_.length() + foot_.length()}));
  const Vertex vertex = vertices_[target];
  const std::span<Point> residue{&images[top_.length()], foot_.length()};
  foot_.divide(residue, vertex.h);
  Edge edge{target, foot_.sift(residue) % max_foot_order, 0};
  if (a == vertex.a) return edge;
  BaseImages factor = factor_.base();
  factor_.divide({factor.data(), factor_.length()}, a);
  edge.factor = factor_.quotient(factor, factor_inverses_[vertex.a]) % max_factor_order;
  return edge;
}

BucketGraph::Edge BucketGraph::split(std::size_t node, const Perm& element) const {
  BaseImages images{};
  std::ranges::copy(product(tracked_, element), images.begin());
  return split(node, images);
}

void BucketGraph::divide(std::span<Point> points, std::size_t vertex) const {
  top_.divide(points, vertices_[vertex].coset % top_.size());
  foot_.divide(points, vertices_[vertex].h);
  factor_.divide(points, factor_inverses_[vertices_[vertex].a]);
}

// no_point if it has none yet.
std::uint32_t BucketGraph::find(std::uint64_t coset) const {
  if (factor_.size() == 1) return number_[coset] - 1;
  const std::span key{&coset, 1};
  return static_cast<std::uint32_t>(cosets_.find(key, KeyTable::hash(key)).value_or(no_point));
}

void BucketGraph::add(Vertex vertex) {
  vertices_.push_back(vertex);
  const std::uint64_t coset = vertex.coset;
  if (factor_.size() == 1) {
    number_[coset] = static_cast<std::uint32_t>(vertices_.size());
  } else {
    cosets_.insert({&coset, 1}, KeyTable::hash({&coset, 1}));
  }
}

// Prim's algorithm, with a step's index as its weight.
void BucketGraph::span_tree(const VoltageGraph& graph, Buffer<Point>& images,
                            const Budget& budget) {
  const std::size_t length = tracked_.size();
  vertices_.reserve(count_);
  BaseImages moved{};
  std::ranges::copy(tracked_, moved.begin());
  std::ranges::copy(tracked_, images.data());
  add(sift(0, moved));
  std::vector<std::size_t> tried(graph.steps);  // by step: the vertices already tried
  for (std::size_t step = 0; vertices_.size() < count_;) {
    if (step == graph.steps) throw std::logic_error("a cover is not connected");
    if (tried[step] == vertices_.size()) {
      ++step;
      continue;
    }
    const std::size_t from = tried[step]++;
    if (from % 65536 == 0) budget.check_stop();
    const VoltageGraph::Arc arc = graph.arcs[node(from) * columns_ + step];
    if (arc.node == no_point) continue;
    const Point* const voltage = graph.voltages[arc.voltage].data();
    for (std::size_t i = 0; i < length; ++i) moved[i] = voltage[images[from * length + i]];
    BaseImages least = moved;
    make_least(least);
    if (find(arc.node * top_.size() + top_.sift({least.data(), top_.length()})) != no_point)
      continue;
    std::copy_n(moved.begin(), length, &images[vertices_.size() * length]);
    add(sift(arc.node, moved));
    step = 0;
  }
}

// Leaves the rank of h in each edge's `row`.
void BucketGraph::link(const VoltageGraph& graph, const Buffer<Point>& images,
                       const Budget& budget) {
  const std::size_t length = tracked_.size();
  parallel_ranges(budget, count_, 1 + 2000 / (columns_ + 1), [&](auto from, auto end, auto) {
    BaseImages moved{};
    for (; from < end; ++from) {
      const VoltageGraph::Arc* const arcs = graph.arcs.data() + node(from) * columns_;
      for (std::size_t column = 0; column < columns_; ++column) {
        Edge& edge = edges_[from * columns_ + column] = {no_point, 0, 0};
        if (arcs[column].node == no_point) continue;
        const Point* const voltage = graph.voltages[arcs[column].voltage].data();
        for (std::size_t i = 0; i < length; ++i) moved[i] = voltage[images[from * length + i]];
        edge = split(arcs[column].node, moved);
      }
    }
  });
}

void BucketGraph::number_rows() {
  std::vector<std::uint32_t> row_of(foot_.size(), no_point);
  row_of[0] = 0;
  row_ranks_.push_back(0);
  for (Edge& edge : std::span{edges_.data(), edges_.size()}) {
    if (row_of[edge.row] == no_point) {
      row_of[edge.row] = static_cast<std::uint32_t>(row_ranks_.size());
      row_ranks_.push_back(edge.row);
    }
    edge.row = row_of[edge.row] % max_foot_order;
  }
}

}  // namespace libgroup::detail::space::cover
