// Least images of sets (Linton, Finding the smallest image of a set, 2004).
//
// The image is found a point at a time. The candidates are the images that start with the points so
// far, up to the stabiliser of those. Of the choices that the set's own stabiliser relates, one is
// enough, and that stabiliser is found if the candidates grow many.
#include <algorithm>
#include <optional>
#include <utility>

#include <libgroup/subgroups.hpp>

#include "backtrack/search.hpp"
#include "chain/orbit_tree.hpp"
#include "group/group_data.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace libgroup::detail::backtrack {
namespace {

using chain::OrbitTree;

// For each, the images of the set's points, and the stabiliser of those that it has placed.
class Candidates {
 public:
  explicit Candidates(std::size_t width) : width_(width) {}

  [[nodiscard]] std::size_t size() const { return stabilisers_.size(); }
  [[nodiscard]] std::span<const Point> images(std::size_t i) const {
    return std::span{images_}.subspan(i * width_, width_);
  }
  [[nodiscard]] OrbitTree::Node* stabiliser(std::size_t i) const { return stabilisers_[i]; }

  // Unless the same set is there already. `marks` has a false for each point.
  void add(std::span<const Point> set, OrbitTree::Node* stabiliser, std::vector<char>& marks) {
    if (2 * size() >= slots_.size()) grow();
    Colour sum = 0;
    for (const Point point : set) sum += blend(point, point);
    std::size_t slot = sum >> 8U & (slots_.size() - 1);
    for (; slots_[slot] != no_point; slot = (slot + 1) & (slots_.size() - 1)) {
      if (sums_[slots_[slot]] != sum) continue;
      for (const Point point : set) marks[point] = 1;
      const bool same =
          std::ranges::all_of(images(slots_[slot]), [&](Point p) { return marks[p] != 0; });
      for (const Point point : set) marks[point] = 0;
      if (same) return;
    }
    slots_[slot] = static_cast<Point>(size());
    sums_.push_back(sum);
    stabilisers_.push_back(stabiliser);
    images_.insert(images_.end(), set.begin(), set.end());
  }

 private:
  void grow() {
    slots_.assign(std::max<std::size_t>(16, 4 * slots_.size()), no_point);
    for (Point i = 0; i < size(); ++i) {
      std::size_t slot = sums_[i] >> 8U & (slots_.size() - 1);
      while (slots_[slot] != no_point) slot = (slot + 1) & (slots_.size() - 1);
      slots_[slot] = i;
    }
  }

  std::size_t width_;
  std::vector<Point> images_;
  std::vector<OrbitTree::Node*> stabilisers_;
  Colours sums_;
  std::vector<Point> slots_;
};

// One thread's work on one direct factor.
class LeastImageSearch {
 public:
  LeastImageSearch(chain::SharedChain chain, const Budget& budget)
      : chain_(chain), tree_(std::move(chain), budget), budget_(budget), marks_(chain_->degree()) {}

  std::vector<Point> find(const std::vector<Point>& set) {
    constexpr std::size_t worth_a_stabiliser = 3000;
    if (auto found = search(set, nullptr, worth_a_stabiliser)) return *found;
    OrbitTree symmetries{symmetries_of(set), budget_};
    return search(set, &symmetries, SIZE_MAX).value();
  }

 private:
  // On the indices of the set's points.
  chain::SharedChain symmetries_of(const std::vector<Point>& set) {
    if (!ambient_) ambient_.emplace(chain_, random_, budget_);
    Colouring colours(chain_->degree());
    for (const Point point : set) colours[point] = 1;
    std::size_t levels = 0;
    const chain::SharedChain chain = descend(
        PartitionSearch{*ambient_, ambient_->digraph({colours}), random_, budget_}.sampler(),
        random_, budget_, [&](chain::Descent& descent) {
          for (const Point point : set) descent.fix(point);
          levels = descent.chain().length();
        });
    return chain_of(section(chain, 0, levels, set), random_, budget_);
  }

  // Nothing if there would be more candidates than that.
  std::optional<std::vector<Point>> search(const std::vector<Point>& set, OrbitTree* symmetries,
                                           std::size_t most) {
    Candidates candidates{set.size()};
    candidates.add(set, symmetries != nullptr ? &symmetries->root() : nullptr, marks_);
    OrbitTree::Node* node = &tree_.root();
    std::vector<Point> images;
    // The points below `bound` are placed. Those of the others have no smaller images.
    for (Point bound = 0, placed = 0; placed < set.size() && !node->is_trivial(); ++placed) {
      const Perm& least = node->least();
      Point next = no_point;
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        for (const Point point : candidates.images(i)) next = std::min(next, least[point] - bound);
      }
      next += bound;
      const bool moves = node->moves(next);
      if (moves) node = &tree_.child(*node, next);
      Candidates chosen{set.size()};
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (i % 4096 == 0) check_room(chosen.size(), set.size());
        const std::span<const Point> own = candidates.images(i);
        for (Point j = 0; j < own.size(); ++j) {
          if (least[own[j]] != next) continue;
          OrbitTree::Node* stabiliser = candidates.stabiliser(i);
          if (stabiliser != nullptr && stabiliser->least()[j] != j) continue;
          if (stabiliser != nullptr && stabiliser->moves(j))
            stabiliser = &symmetries->child(*stabiliser, j);
          images.assign(own.begin(), own.end());
          if (moves) node->divide(images, own[j]);
          chosen.add(images, stabiliser, marks_);
        }
        if (chosen.size() > most) return std::nullopt;
      }
      candidates = std::move(chosen);
      bound = next + 1;
    }
    std::vector<Point> best;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      images.assign(candidates.images(i).begin(), candidates.images(i).end());
      std::ranges::sort(images);
      if (i == 0 || images < best) best = images;
    }
    return best;
  }

  void check_room(std::size_t candidates, std::size_t width) const {
    budget_.check_stop();
    if (candidates == 0) return;
    const auto what = [&] { return concat("a least image with ", candidates, " candidates"); };
    budget_.report(what);
    budget_.require(Integer{candidates} * (width + 16) * 4 * sizeof(Point), what());
  }

  chain::SharedChain chain_;
  OrbitTree tree_;
  const Budget& budget_;
  Random random_{1};
  std::optional<Ambient> ambient_;
  std::vector<char> marks_;
};

// On the factor's own points. Null for a giant, which takes a set to its first points.
chain::SharedChain chain_on_points(const group::Structure& group, const group::Factor& factor,
                                   Random& random, const Budget& budget) {
  if (factor.is_lone_giant() && factor.reduction.giants().front().copies.empty()) return nullptr;
  return chain::chain_of({factor.points.size(), factor.order(),
                          [&](Random& source) {
                            const Perm element = group.random_element(source);
                            return chain::restrict_to({&element, 1}, factor.points).front();
                          }},
                         random, budget);
}

}  // namespace
}  // namespace libgroup::detail::backtrack

namespace libgroup {

// Sets compare by their first difference, so each factor's part is least on its own.
std::vector<Points> least_images(const Group& group, std::vector<Points> sets) {
  using detail::backtrack::LeastImageSearch;
  for (const Points& set : sets) detail::check_points(set);
  detail::group::GroupCall call{group};
  const detail::group::Structure& structure = group.data().structure;
  for (const detail::group::Factor& factor : structure.factors()) {
    const detail::chain::SharedChain chain =
        detail::backtrack::chain_on_points(structure, factor, call.random(), call.budget());
    detail::Perm local(factor.points.back() + 1, detail::no_point);
    for (Point i = 0; i < factor.points.size(); ++i) local[factor.points[i]] = i;
    std::vector<std::optional<LeastImageSearch>> searches(
        static_cast<std::size_t>(call.budget().threads()));
    parallel_ranges(call.budget(), sets.size(), 16, [&](auto i, auto end, auto thread) {
      if (chain && !searches[thread]) searches[thread].emplace(chain, call.budget());
      for (; i < end; ++i) {
        Points part;
        std::erase_if(sets[i], [&](Point point) {
          if (point > local.size() || local[point - 1] == detail::no_point) return false;
          part.push_back(local[point - 1]);
          return true;
        });
        for (const Point image :
             chain ? searches[thread]->find(part) : detail::identity(part.size()))
          sets[i].push_back(factor.points[image] + 1);
      }
    });
  }
  for (Points& set : sets) std::ranges::sort(set);
  return sets;
}

Points least_image(const Group& group, const Points& set) {
  return least_images(group, {set}).front();
}

}  // namespace libgroup
