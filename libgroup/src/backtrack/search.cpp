#include "backtrack/search.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "perm/factorisation.hpp"
#include "support/text.hpp"
#include "support/union_find.hpp"

namespace libgroup::detail::backtrack {

PartitionSearch::PartitionSearch(const Ambient& ambient, Digraph source, Random& random,
                                 const Budget& budget, Normalised* normalised)
    : ambient_(ambient),
      source_(std::move(source)),
      random_(random),
      budget_(budget),
      normalised_(normalised) {
  restart();
}

void PartitionSearch::restart() {
  base_.reset();
  base_ = std::make_unique<RBase>(ambient_, source_, normalised_, attempt_++, random_, budget_);
  knows_stabiliser_ = false;
  generators_.assign(base_->levels(), {});
  orbits_.clear();
  for (std::size_t level = 0; level < base_->levels(); ++level)
    orbits_.push_back({base_->vertex(level)});
}

std::size_t PartitionSearch::allowance() const {
  return (100 + 4 * base_->levels()) << std::min<std::size_t>(3 * attempt_ / 2, 44);
}

// If a solution takes a level's vertex somewhere, then others take it to the images of all its
// orbit under the stabiliser. So no solution takes any of that orbit to an image that has failed.
bool PartitionSearch::repeats_a_failure(std::size_t level, const Colours& colours) const {
  Colours taken;
  return std::ranges::any_of(failures_, [&](const Failures& failures) {
    taken.clear();
    for (const Point vertex : orbits_[failures.level]) {
      if (base_->is_alone(level, vertex) && !base_->is_alone(level - 1, vertex))
        taken.push_back(base_->colours(level)[vertex]);
    }
    std::ranges::sort(taken);
    return !taken.empty() && std::ranges::any_of(failures.images, [&](Point image) {
      return std::ranges::binary_search(taken, colours[image]);
    });
  });
}

// For the same reason, all but one of as many candidates as that orbit has can be left out.
std::optional<Perm> PartitionSearch::search_below(std::size_t level, Point image,
                                                  const Digraph& target, Colours colours) {
  budget_.check_stop();
  if (++nodes_ % 64 == 0)
    budget_.report([&] { return concat("backtrack search: ", nodes_, " nodes"); });
  if (base_->follow(level, image, target, colours) && !repeats_a_failure(level, colours)) {
    std::optional<Perm> found = base_->solution(level, target, colours);
    if (found) return found;
    if (level + 1 < base_->levels()) {
      const std::vector<Point> images = base_->candidates(level + 1, colours);
      const std::size_t orbit = orbits_[level + 1].size();
      const std::size_t known = failures_.size();
      for (std::size_t i = 0; !found && i + orbit <= images.size() && patience_ > 0; ++i) {
        if (i > 0 && orbit > 1) failures_.push_back({level + 1, std::span{images}.first(i)});
        found = search_below(level + 1, images[i], target, colours);
        failures_.resize(known);
      }
      return found;
    }
  }
  patience_ -= std::min<std::size_t>(patience_, 1);
  return std::nullopt;
}

bool PartitionSearch::try_stabiliser() {
  patience_ = allowance();
  base_->rewind();
  const std::size_t size = source_.colours.size();
  UnionFind orbits{size};
  std::size_t count = 0;
  for (std::size_t level = base_->levels(); level-- > 1;) {
    const Point vertex = base_->vertex(level);
    const Colours& colours = base_->colours(level - 1);
    std::vector<Point> done{vertex};
    std::vector<bool> is_done(size);  // by the root of an orbit
    is_done[orbits.find(vertex)] = true;
    const std::vector<Point> cell = base_->candidates(level, colours);
    for (const Point image : cell) {
      if (is_done[orbits.find(image)]) continue;
      std::optional<Perm> found = search_below(level, image, source_, colours);
      if (!found && patience_ == 0) return false;
      done.push_back(image);
      is_done[orbits.find(image)] = true;
      if (!found) continue;
      for (std::size_t i = 1; i <= level; ++i) {
        if ((*found)[base_->vertex(i)] != (i == level ? image : base_->vertex(i)))
          throw std::logic_error("a solution lies off its branch");
      }
      for (Point v = 0; v < size; ++v) {
        if ((*found)[v] != v) orbits.unite(v, (*found)[v]);
      }
      for (const Point known : done) is_done[orbits.find(known)] = true;
      check_storage(++count, size);
      generators_[level].push_back(std::move(*found));
    }
    orbits_[level] = cell;
    std::erase_if(orbits_[level], [&](Point v) { return orbits.find(v) != orbits.find(vertex); });
  }
  return true;
}

void PartitionSearch::find_stabiliser() {
  while (!knows_stabiliser_ && !try_stabiliser()) restart();
  knows_stabiliser_ = true;
}

Subgroup PartitionSearch::stabiliser() {
  find_stabiliser();
  Subgroup result;
  for (std::size_t level = base_->levels(); level-- > 1;) {
    multiply(result.order, factorise(orbits_[level].size()));
    for (const Perm& generator : generators_[level]) {
      result.generators.push_back(generator);
      result.generators.back().resize(ambient_.points());
    }
  }
  return result;
}

chain::Sampler PartitionSearch::sampler() {
  find_stabiliser();
  auto chain = std::make_shared<chain::Chain>(source_.colours.size());
  for (std::size_t level = 1; level < base_->levels(); ++level) {
    if (generators_[level].empty()) continue;
    chain->insert_level(chain->length(), base_->vertex(level));
    std::vector<Perm> generators = generators_[level];
    chain->add_generators(chain->length() - 1, generators, budget_);
  }
  chain->close_orbits(budget_);
  return chain::section(chain, 0, chain->length(), identity(ambient_.points()));
}

// Most searches end before the stabiliser would repay its cost.
std::optional<Perm> PartitionSearch::transporter(const Digraph& target) {
  if (target.shape != source_.shape || target.colours.size() != source_.colours.size())
    return std::nullopt;
  for (;; find_stabiliser()) {
    patience_ = knows_stabiliser_ ? allowance() : allowance() / 8;
    std::optional<Perm> found = search_below(0, no_point, target, target.colours);
    if (found) found->resize(ambient_.points());
    if (found || patience_ > 0) return found;
    if (knows_stabiliser_) restart();
  }
}

}  // namespace libgroup::detail::backtrack
