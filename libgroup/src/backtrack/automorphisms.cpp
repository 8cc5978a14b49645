#include "backtrack/automorphisms.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

namespace libgroup::detail::backtrack {
namespace {

std::uint64_t cycle_type_hash(const Perm& perm) {
  std::uint64_t hash = 0;
  for_each_cycle(perm, [&](std::span<const Point> cycle) {
    const std::uint64_t mixed = cycle.size() * 0x9E3779B97F4A7C15;
    hash += (mixed ^ mixed >> 29U) * mixed;
  });
  return hash;
}

class AutomorphismSearch {
 public:
  AutomorphismSearch(const Steps& steps, std::size_t degree, Colouring colours)
      : steps_(steps.perms), degree_(degree), colours_(std::move(colours)) {
    std::set<std::size_t> moves;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      index_.emplace(steps_[i], i);
      types_.push_back(cycle_type_hash(steps_[i]));
      // The other steps are powers of these.
      if (moves.insert(steps.syllables[i].move).second) basis_.push_back(i);
    }
  }

  // Adds those that fix the moves before `level` but not that one. False if it gave up.
  bool add_level(std::size_t level, std::vector<Automorphism>& found) {
    images_.assign(basis_.begin(), basis_.begin() + static_cast<std::ptrdiff_t>(level));
    return choose_image(basis_[level], found);
  }

  [[nodiscard]] std::size_t levels() const { return basis_.size(); }

 private:
  bool spend(std::size_t work) {
    work_left_ -= std::min(work, work_left_);
    return work_left_ > 0;
  }

  std::uint64_t product_type(std::size_t a, std::size_t b) {
    const auto [entry, is_new] = product_types_.try_emplace({a, b});
    if (is_new) entry->second = cycle_type_hash(product(steps_[a], steps_[b]));
    spend(is_new ? 4 * degree_ : 8);
    return entry->second;
  }

  bool choose_image(std::size_t forbidden, std::vector<Automorphism>& found) {
    if (images_.size() == basis_.size()) return finish(found);
    const std::size_t move = basis_[images_.size()];
    for (std::size_t image = 0; image < steps_.size(); ++image) {
      bool fits = image != forbidden && types_[image] == types_[move];
      for (std::size_t i = 0; fits && i < images_.size(); ++i) {
        fits =
            images_[i] != image && product_type(images_[i], image) == product_type(basis_[i], move);
      }
      if (!spend(1)) return false;
      if (!fits) continue;
      images_.push_back(image);
      if (!choose_image(SIZE_MAX, found)) return false;
      images_.pop_back();
    }
    return true;
  }

  // A partial map of the points, with its effect on the colours.
  struct Matching {
    Perm points;
    std::vector<bool> taken;
    std::map<Point, Point> colours{};
    std::set<Point> colours_taken{};
  };

  bool match(Matching& matching, Point point, Point image) const {
    if (matching.taken[image]) return false;
    matching.points[point] = image;
    matching.taken[image] = true;
    if (colours_.empty()) return true;
    const auto [entry, is_new] = matching.colours.emplace(colours_[point], colours_[image]);
    return is_new ? matching.colours_taken.insert(colours_[image]).second
                  : entry->second == colours_[image];
  }

  bool match_orbit(Matching& matching, Point start, Point image) {
    if (!match(matching, start, image)) return false;
    for (std::vector<Point> pending{start}; !pending.empty();) {
      const Point point = pending.back();
      pending.pop_back();
      spend(basis_.size());
      for (std::size_t i = 0; i < basis_.size(); ++i) {
        const Point next = steps_[basis_[i]][point];
        const Point wanted = steps_[images_[i]][matching.points[point]];
        if (matching.points[next] == wanted) continue;
        if (matching.points[next] != no_point || !match(matching, next, wanted)) return false;
        pending.push_back(next);
      }
    }
    return true;
  }

  // Without colours, any match of an orbit is as good as another.
  std::optional<Perm> match_rest(const Matching& matching) {
    const auto start =
        static_cast<Point>(std::ranges::find(matching.points, no_point) - matching.points.begin());
    if (start == degree_) return matching.points;
    for (Point image = 0; image < degree_; ++image) {
      if (matching.taken[image]) continue;
      if (!spend(16 + degree_ / 8 + 8 * matching.colours.size())) break;
      Matching longer = matching;
      if (!match_orbit(longer, start, image)) continue;
      std::optional<Perm> whole = match_rest(longer);
      if (whole || colours_.empty()) return whole;
    }
    return std::nullopt;
  }

  bool finish(std::vector<Automorphism>& found) {
    std::optional<Perm> points = match_rest({Perm(degree_, no_point), std::vector<bool>(degree_)});
    if (!points) return work_left_ > 0;
    Automorphism result{std::move(*points), {}};
    for (const Perm& step : steps_) {
      const auto image = index_.find(conjugate(step, result.points));
      if (image == index_.end()) return spend(degree_);
      result.steps.push_back(static_cast<std::uint16_t>(image->second));
    }
    found.push_back(std::move(result));
    return spend(degree_ * steps_.size()) && found.size() <= max_symmetries;
  }

  const std::vector<Perm>& steps_;
  std::size_t degree_;
  Colouring colours_;
  std::map<Perm, std::size_t> index_;
  std::vector<std::uint64_t> types_;
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> product_types_;
  std::vector<std::size_t> basis_;
  std::vector<std::size_t> images_;  // of the first steps of the basis
  std::size_t work_left_ = 30'000'000;
};

}  // namespace

std::vector<Perm> conjugates(const Perm& symmetry, std::vector<Perm> steps) {
  for (Perm& step : steps) step = conjugate(step, symmetry);
  return steps;
}

std::vector<Automorphism> find_automorphisms(const Steps& steps, std::size_t degree,
                                             const Colouring& colours) {
  constexpr std::size_t most_points = 2048;  // and moves: both bound the depth of the recursion
  std::vector<Automorphism> found{
      {identity(degree), std::vector<std::uint16_t>(steps.perms.size())}};
  std::iota(found[0].steps.begin(), found[0].steps.end(), 0);
  if (degree > most_points || steps.perms.size() > most_points) return found;
  AutomorphismSearch search{steps, degree, colours};
  for (std::size_t level = search.levels(); level-- > 0;) {
    const std::size_t subgroup = found.size();
    if (search.add_level(level, found)) continue;
    found.resize(subgroup);
    break;
  }
  return found;
}

}  // namespace libgroup::detail::backtrack
