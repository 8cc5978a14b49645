#include "space/cover/symmetry_group.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "backtrack/automorphisms.hpp"

namespace libgroup::detail::space::cover {

SymmetryGroup::SymmetryGroup(std::span<const Symmetry> symmetries,
                             const std::vector<Perm>& witnesses)
    : elements_{{identity(symmetries.front().conjugator.size()),
                 identity(symmetries.front().points.size())}} {
  std::map<std::vector<Perm>, std::uint16_t> numbers{{witnesses, 0}};
  for (const Symmetry& symmetry : symmetries) {
    if (numbers.contains(backtrack::conjugates(symmetry.conjugator, witnesses))) continue;
    generators_.push_back(symmetry);
    products_.emplace_back();
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t g = 0; g < generators_.size(); ++g) {
        if (i < products_[g].size()) continue;
        Symmetry next{product(elements_[i].conjugator, generators_[g].conjugator),
                      product(elements_[i].points, generators_[g].points)};
        const auto [entry, is_new] =
            numbers.emplace(backtrack::conjugates(next.conjugator, witnesses), size());
        products_[g].push_back(entry->second);
        if (is_new) elements_.push_back(std::move(next));
      }
    }
  }
}

// If q b = a, then q (b g) = a g. Every element but the first is an earlier one times a generator.
std::vector<std::uint16_t> SymmetryGroup::quotients() const {
  std::vector<std::uint16_t> table(size() * size());
  for (std::size_t a = 0; a < size(); ++a) table[a * size()] = static_cast<std::uint16_t>(a);
  std::vector<bool> known(size());
  known[0] = true;
  for (std::size_t b = 0; b < size(); ++b) {
    for (const std::vector<std::uint16_t>& times : products_) {
      if (known[times[b]]) continue;
      known[times[b]] = true;
      for (std::size_t a = 0; a < size(); ++a)
        table[times[a] * size() + times[b]] = table[a * size() + b];
    }
  }
  return table;
}

SymmetryAction::SymmetryAction(const VoltageGraph& graph, const SymmetryGroup& group,
                               const std::vector<Point>& tracked, std::size_t degree)
    : size_(group.size()),
      degree_(degree),
      quotients_(group.quotients()),
      preimages_(tracked.size() * size_) {
  if (size_ == 1) return;
  for (std::size_t s = 0; s < size_; ++s) {
    const Perm undo = inverse(group.elements()[s].conjugator);
    for (std::size_t i = 0; i < tracked.size(); ++i) preimages_[i * size_ + s] = undo[tracked[i]];
  }
  afters_.reserve(graph.nodes * size_ * degree);
  for (std::size_t node = 0; node < graph.nodes; ++node) {
    for (const auto& [conjugator, points] : group.elements()) {
      const auto [target, frame] =
          node == 0 ? std::pair{node, identity(degree)} : graph.image(points, node);
      nodes_.push_back(static_cast<Point>(target));
      for (const Point point : conjugator) afters_.push_back(frame[point]);
    }
  }
}

// Over node 0, c f is c.
Perm SymmetryAction::image(std::size_t symmetry, std::size_t node, const Perm& element) const {
  Perm result(degree_);
  for (std::size_t p = 0; p < degree_; ++p)
    result[afters_[symmetry * degree_ + p]] =
        afters_[(node * size_ + symmetry) * degree_ + element[p]];
  return result;
}

void SymmetryAction::minimisers(std::size_t node, const Point* element,
                                std::span<const std::size_t> indices,
                                std::vector<std::uint16_t>& out) const {
  out.resize(size_);
  std::iota(out.begin(), out.end(), 0);
  if (node != 0 && size_ > 1)
    backtrack::keep_least(out, [&](std::size_t s) { return this->node(s, node); });
  const auto map = [&](Point point) { return element[point]; };
  for (const std::size_t i : indices) {
    if (out.size() == 1) return;
    backtrack::keep_least(out, [&](std::size_t s) { return image(s, node, map, i); });
  }
}

}  // namespace libgroup::detail::space::cover
