#include "bfs/canonical_form.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <libgroup/error.hpp>

#include "backtrack/automorphisms.hpp"

namespace libgroup::detail::bfs {

CanonicalForm::CanonicalForm(const space::StateGraph& graph, space::KeyPoints key,
                             const std::vector<space::Symmetry>& symmetries, bool inversion)
    : graph_(&graph),
      inversion_(inversion && graph.invert(graph.root(), inverse_)),
      labels_(graph.label_count()),
      packing_(key.points.size(), labels_),
      least_(key.points.size()) {
  Tables tables{std::move(key), symmetries};
  const auto degree = static_cast<Point>(graph.root().size());
  const std::size_t count = symmetries.size() * (inversion_ ? 2 : 1);
  for (const Point point : tables.key.points) {
    for (std::size_t i = 0; i < count; ++i) {
      tables.sources.push_back(symmetries[i % symmetries.size()].source[point] +
                               (i < symmetries.size() ? 0 : degree));
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<Point>& relabel = symmetries[i % symmetries.size()].relabel;
    tables.relabels.insert(tables.relabels.end(), relabel.begin(), relabel.end());
  }
  shared_ = std::make_shared<const Tables>(std::move(tables));
}

void CanonicalForm::describe(Record& record) const {
  put_list(record, shared_->key.points);
  record.insert(record.end(), {inversion_ ? 1U : 0U, shared_->symmetries.size()});
  for (const space::Symmetry& symmetry : shared_->symmetries) {
    put_list(record, symmetry.source);
    put_list(record, symmetry.relabel);
  }
}

CanonicalForm CanonicalForm::read(const space::StateGraph& graph, RecordReader& in,
                                  const Budget& budget) {
  space::KeyPoints key{in.list<Point>()};
  if (key.points.size() < graph.root().size()) {
    space::KeyPoints own = graph.key_points(budget);
    if (own.points != key.points) throw std::logic_error("a graph has changed its key points");
    key = std::move(own);
  }
  const bool inversion = in.number() != 0;
  std::vector<space::Symmetry> symmetries(in.number());
  for (space::Symmetry& symmetry : symmetries) symmetry = {in.list<Point>(), in.list<Point>()};
  return {graph, std::move(key), symmetries, inversion};
}

std::size_t CanonicalForm::pack(const space::StateVector& position, std::uint64_t* key) {
  const Point* labels = position.data();
  if (inversion_) {
    graph_->invert(position, inverse_);
    both_ = position;
    both_.insert(both_.end(), inverse_.begin(), inverse_.end());
    labels = both_.data();
  }
  const std::size_t count = order();
  const std::size_t stride = labels_;
  const Point* const relabels = shared_->relabels.data();
  const Point* sources = shared_->sources.data();
  const auto label = [&](std::size_t candidate) {
    return relabels[candidate * stride + labels[sources[candidate]]];
  };
  candidates_.resize(count);
  std::iota(candidates_.begin(), candidates_.end(), 0);
  for (Point& least : least_) {
    least = candidates_.size() == 1 ? label(candidates_.front())
                                    : backtrack::keep_least(candidates_, label);
    sources += count;
  }
  packing_.pack(least_.data(), key);
  return count / candidates_.size();
}

void CanonicalForm::unpack(std::span<const std::uint64_t> key, space::StateVector& position) {
  packing_.unpack(key.data(), least_.data());
  position.resize(graph_->root().size());
  for (std::size_t i = 0; i < least_.size(); ++i) position[shared_->key.points[i]] = least_[i];
  if (shared_->key.complete) shared_->key.complete(position);
}

std::vector<space::StateVector> CanonicalForm::members(std::span<const std::uint64_t> key) {
  std::vector<space::StateVector> sides(inversion_ ? 2 : 1);
  unpack(key, sides.front());
  if (inversion_) graph_->invert(sides.front(), sides.back());
  std::vector<space::StateVector> result;
  for (const space::StateVector& side : sides) {
    for (const space::Symmetry& symmetry : shared_->symmetries)
      result.push_back(product(product(symmetry.source, side), symmetry.relabel));
  }
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

}  // namespace libgroup::detail::bfs
