#include "space/cover/bucket_graph.hpp"

#include <algorithm>
#include <mutex>
#include <set>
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
                         const Ranker& factor, const SymmetryGroup& symmetries,
                         const Transversals& listed, const Budget& budget)
    : top_(chain, 0, cut),
      foot_(chain, cut, chain.length()),
      factor_(factor),
      columns_(graph.columns()),
      cosets_(graph.nodes * top_.size() / factor.size()),
      tracked_(tracked_points(chain, factor)),
      symmetries_(graph, symmetries, tracked_, chain.degree()),
      kept_(symmetries.size() == 1 ? tracked_ : identity(chain.degree())),
      number_(is_dense() ? cosets_ : 0) {
  assert(factor.size() * symmetries.size() <= max_turns && tracked_.size() <= BaseImages{}.size());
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

  for (std::size_t i = 0; i < cut; ++i) {
    const auto fixes = [&](const std::vector<Perm>& level) {
      return std::ranges::all_of(level, [&](const Perm& entry) { return entry[i + 1] == i; });
    };
    if (std::ranges::all_of(factor_levels_, fixes)) steady_.push_back(i);
  }
  listed.empty() ? span_tree(graph, budget) : list(listed, budget);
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

void BucketGraph::sift(std::size_t node, const Point* element, std::size_t symmetry,
                       Sifted& out) const {
  if (symmetries_.size() == 1) {
    std::copy_n(element, tracked_.size(), out.images.begin());
  } else {
    const auto map = [&](Point point) { return element[point]; };
    for (std::size_t i = 0; i < tracked_.size(); ++i)
      out.images[i] = symmetries_.image(symmetry, node, map, i);
    node = symmetries_.node(symmetry, node);
  }
  out.symmetry = static_cast<std::uint16_t>(symmetry);
  out.a = make_least(out.images);
  out.coset = node * top_.size() + top_.sift({out.images.data(), top_.length() + foot_.length()});
}

// Finds the least image, and the symmetries that give its coset. Without A, the images of the top
// base points decide.
void BucketGraph::classify(std::size_t node, const Point* element, Sifted& out, Ties& ties) const {
  symmetries_.minimisers(node, element, steady_, ties);
  sift(node, element, ties.front(), out);
  if (factor_.size() == 1) return;
  std::size_t kept = 1;
  Sifted other;
  for (const std::uint16_t symmetry : std::span{ties}.subspan(1)) {
    sift(node, element, symmetry, other);
    if (other.coset > out.coset) continue;
    if (other.coset < out.coset) {
      out = other;
      kept = 0;
    }
    ties[kept++] = symmetry;
  }
  ties.resize(kept);
}

BucketGraph::Vertex BucketGraph::make_vertex(std::size_t node, const Point* element,
                                             std::uint16_t symmetry) const {
  Sifted own;
  sift(node, element, 0, own);
  return {own.coset, foot_.sift({&own.images[top_.length()], foot_.length()}),
          static_cast<std::uint16_t>(own.a), symmetry};
}

// If a' g = h' T and a t = h T, then g = (a'^-1 a) (h' h^-1) t.
BucketGraph::Edge BucketGraph::edge_to(std::uint32_t target, Sifted& sifted) const {
  const Vertex vertex = vertices_[target];
  assert(sifted.coset == vertex.coset);
  const std::span<Point> residue{&sifted.images[top_.length()], foot_.length()};
  foot_.divide(residue, vertex.h);
  std::uint32_t turn = sifted.symmetry * factor_.size();
  if (sifted.a != vertex.a) {
    BaseImages factor = factor_.base();
    factor_.divide({factor.data(), factor_.length()}, sifted.a);
    turn += factor_.quotient(factor, factor_inverses_[vertex.a]);
  }
  return {target, foot_.sift(residue) % max_foot_order, turn % max_turns};
}

BucketGraph::Edge BucketGraph::split(std::size_t node, const Point* element, Sifted& least,
                                     std::uint32_t target) const {
  const std::uint16_t symmetry = symmetries_.quotient(least.symmetry, vertices_[target].symmetry);
  if (symmetry != least.symmetry) sift(node, element, symmetry, least);
  return edge_to(target, least);
}

BucketGraph::Edge BucketGraph::split(std::size_t node, const Perm& element) const {
  const Perm images = product(kept_, element);
  Ties ties;
  Sifted least;
  classify(node, images.data(), least, ties);
  return split(node, images.data(), least, find(least.coset));
}

std::vector<std::pair<std::size_t, Perm>> BucketGraph::images(std::size_t node,
                                                              const Perm& element) const {
  if (symmetries_.size() == 1) return {{node, element}};
  std::vector<std::pair<std::size_t, Perm>> result;
  std::set<std::uint64_t> cosets;
  Sifted sifted;
  for (std::size_t s = 0; s < symmetries_.size(); ++s) {
    sift(node, element.data(), s, sifted);
    if (cosets.insert(sifted.coset).second)
      result.emplace_back(symmetries_.node(s, node), symmetries_.image(s, node, element));
  }
  return result;
}

void BucketGraph::divide(std::span<Point> points, std::size_t vertex) const {
  top_.divide(points, vertices_[vertex].coset % top_.size());
  foot_.divide(points, vertices_[vertex].h);
  factor_.divide(points, factor_inverses_[vertices_[vertex].a]);
}

// no_point if it has none yet.
std::uint32_t BucketGraph::find(std::uint64_t least) const {
  if (is_dense()) return number_[least] - 1;
  const std::span key{&least, 1};
  return static_cast<std::uint32_t>(least_.find(key, KeyTable::hash(key)).value_or(no_point));
}

void BucketGraph::add(std::uint64_t least, Vertex vertex) {
  vertices_.push_back(vertex);
  if (is_dense()) {
    number_[least] = static_cast<std::uint32_t>(size());
  } else {
    least_.insert({&least, 1}, KeyTable::hash({&least, 1}));
  }
}

// Prim's algorithm, with a step's index as its weight.
void BucketGraph::span_tree(const VoltageGraph& graph, const Budget& budget) {
  const std::size_t length = kept_.size();
  vertices_.reserve(expected_classes(cosets_, symmetries_.size()));
  elements_.reserve(vertices_.capacity() * length);
  std::size_t missing = cosets_;
  Perm moved = kept_;
  Ties ties;
  Sifted sifted;
  const auto add_if_new = [&](std::size_t node) {
    classify(node, moved.data(), sifted, ties);
    if (find(sifted.coset) != no_point) return false;
    elements_.insert(elements_.end(), moved.begin(), moved.end());
    add(sifted.coset, make_vertex(node, moved.data(), ties.front()));
    missing -= symmetries_.size() / ties.size();
    return true;
  };
  add_if_new(0);
  std::vector<std::size_t> tried(graph.steps);  // by step: the vertices already tried
  for (std::size_t step = 0; missing > 0;) {
    if (step == graph.steps) throw std::logic_error("a cover is not connected");
    if (tried[step] == size()) {
      ++step;
      continue;
    }
    const std::size_t from = tried[step]++;
    if (from % 65536 == 0) budget.check_stop();
    const VoltageGraph::Arc arc = graph.arcs[node(from) * columns_ + step];
    if (arc.node == no_point) continue;
    const Point* const voltage = graph.voltages[arc.voltage].data();
    for (std::size_t i = 0; i < length; ++i) moved[i] = voltage[elements_[from * length + i]];
    if (add_if_new(arc.node)) step = 0;
  }
}

void BucketGraph::list(const Transversals& top, const Budget& budget) {
  const std::vector<std::uint32_t> ranks = least_cosets(top, symmetries_, budget);
  vertices_.resize(ranks.size());
  parallel_ranges(budget, size(), 1024, [&](std::size_t i, std::size_t end, auto) {
    for (; i < end; ++i) vertices_[i] = make_vertex(0, coset_element(top, ranks[i]).data(), 0);
  });
  for (const Vertex& vertex : vertices_)
    least_.insert({&vertex.coset, 1}, KeyTable::hash({&vertex.coset, 1}));
}

void BucketGraph::link(const VoltageGraph& graph, const Budget& budget) {
  const std::size_t length = kept_.size();
  edges_ = Buffer<Edge>{size() * columns_};
  std::mutex mutex;
  parallel_ranges(budget, size(), 1 + 4000 / (columns_ + 1), [&](auto from, auto end, auto) {
    Scratch scratch{Perm(columns_ * length), std::vector<Sifted>(columns_ + 1)};
    Perm undo;
    for (; from < end; ++from) {
      if (elements_.size() == size() * length) {
        link_vertex(graph, from, elements_.data() + from * length, scratch);
      } else {
        divide(undo = kept_, from);
        link_vertex(graph, from, inverse(undo).data(), scratch);
      }
    }
    const std::scoped_lock lock{mutex};
    loops_.insert(loops_.end(), scratch.loops.begin(), scratch.loops.end());
  });
  std::vector<Point>{}.swap(elements_);
  number_rows();
}

// In phases, so that the cache misses of all the columns overlap.
void BucketGraph::link_vertex(const VoltageGraph& graph, std::size_t vertex, const Point* element,
                              Scratch& scratch) {
  const std::size_t length = kept_.size();
  const VoltageGraph::Arc* const arcs = graph.arcs.data() + node(vertex) * columns_;
  Edge* const edges = edges_.data() + vertex * columns_;
  const auto for_each_arc = [&](const auto& visit) {
    for (std::size_t i = 0; i < columns_; ++i) {
      if (arcs[i].node != no_point) visit(i, scratch.moved.data() + i * length, scratch.sifted[i]);
    }
  };
  std::fill_n(edges, columns_, Edge{no_point, 0, 0});
  for_each_arc([&](std::size_t i, Point* moved, Sifted& least) {
    const Point* const voltage = graph.voltages[arcs[i].voltage].data();
    for (std::size_t p = 0; p < length; ++p) moved[p] = voltage[element[p]];
    classify(arcs[i].node, moved, least, scratch.ties);
    if (is_dense()) __builtin_prefetch(&number_[least.coset]);
    if (!is_dense()) least_.prefetch(KeyTable::hash({&least.coset, 1}));
  });
  for_each_arc([&](std::size_t /*i*/, Point* /*moved*/, Sifted& least) {
    if (!is_dense()) __builtin_prefetch(least_.likely_key(KeyTable::hash({&least.coset, 1})));
  });
  for_each_arc([&](std::size_t i, Point* /*moved*/, Sifted& least) {
    __builtin_prefetch(&vertices_[edges[i].vertex = find(least.coset)]);
  });
  for_each_arc([&](std::size_t i, Point* moved, Sifted& least) {
    edges[i] = split(arcs[i].node, moved, least, edges[i].vertex);
  });

  if (symmetries_.size() == 1) return;
  Sifted& own = scratch.sifted.back();
  classify(node(vertex), element, own, scratch.ties);
  for (const std::uint16_t tie : std::span{scratch.ties}.subspan(1)) {
    sift(node(vertex), element, symmetries_.quotient(tie, scratch.ties.front()), own);
    scratch.loops.push_back(edge_to(static_cast<std::uint32_t>(vertex), own));
  }
}

// Until now each `row` is the rank of h.
void BucketGraph::number_rows() {
  std::vector<std::uint32_t> row_of(foot_.size(), no_point);
  row_of[0] = 0;
  row_ranks_.push_back(0);
  for (const std::span<Edge> edges : {std::span{edges_.data(), edges_.size()}, std::span{loops_}}) {
    for (Edge& edge : edges) {
      if (row_of[edge.row] == no_point) {
        row_of[edge.row] = static_cast<std::uint32_t>(row_ranks_.size());
        row_ranks_.push_back(edge.row);
      }
      edge.row = row_of[edge.row] % max_foot_order;
    }
  }
}

}  // namespace libgroup::detail::space::cover
