#include "chain/verify_level.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "chain/orbits.hpp"
#include "chain/schreier_sims.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::chain {
namespace {

// Names and numbered steps follow verify_level.hpp.
class LevelVerifier {
 public:
  LevelVerifier(Chain& chain, std::size_t level, Random& random, const Budget& budget)
      : chain_(chain),
        below_(level + 1),
        top_(chain.level(level)),
        budget_(budget),
        subgroup_(chain.few_generators(below_)),
        suborbit_of_(chain.degree()) {
    find_suborbits();
    plan_suborbits();
    build_suborbits(random());
    plan_closure();
  }

  // The first check that fails, whatever the number of threads.
  std::optional<Perm> find_missing() {
    chain_.expect_sifts(checks_.size(), budget_, below_);
    const std::size_t work = chain_.degree() * (chain_.length() - below_ + 4);
    std::atomic<std::size_t> first{checks_.size()};
    parallel_ranges(budget_, checks_.size(), 1 + 2000000 / work, [&](auto i, auto end, auto) {
      for (; i < end && i < first; ++i) {
        if (holds(checks_[i])) continue;
        for (std::size_t known = first; i < known && !first.compare_exchange_weak(known, i);) {
        }
      }
    });
    if (first == checks_.size()) return std::nullopt;
    return quotient(checks_[first]);
  }

 private:
  struct Suborbit {
    Orbit points;                     // b first
    bool direct = false;              // whether step 1 is checked on it, rather than step 2
    std::optional<Transversal> tree;  // in H, from b; none if H fixes b
    std::vector<Perm> stabiliser;     // generates H_b, if it is direct and has a tree
    Perm forward;                     // u(b), if it is direct
    Perm backward;                    // its inverse
    Perm witness_images;              // under u(b)
  };

  // The coset of a point, times an element, must be the coset of the point's image.
  struct Check {
    Point point;
    const Perm* element;
    bool on_witnesses = false;  // whether step 4 applies
  };

  // Multiplies by the inverse of the coset representative of `point`.
  void divide(std::span<Point> element, Point point) const {
    const Suborbit& suborbit = suborbits_[suborbit_of_[point]];
    if (suborbit.tree) suborbit.tree->divide(element, point);
    if (suborbit.direct) return map_points(element, suborbit.backward.data());
    top_.divide(element, suborbit.points.front());
  }

  [[nodiscard]] bool holds(Check check) const {
    if (!check.on_witnesses) return chain_.contains(quotient(check), below_);
    const Suborbit& suborbit = suborbits_[suborbit_of_[check.point]];
    Perm images = suborbit.witness_images;
    if (suborbit.tree) suborbit.tree->multiply(images, check.point);
    map_points(images, check.element->data());
    divide(images, (*check.element)[check.point]);
    for (std::size_t i = below_; i < chain_.length(); ++i) {
      if (!chain_.level(i).contains(images[i - below_])) return false;
      chain_.level(i).divide(images, images[i - below_]);
    }
    return images == witnesses_;
  }

  // In H if and only if the check holds.
  [[nodiscard]] Perm quotient(Check check) const {
    const Suborbit& suborbit = suborbits_[suborbit_of_[check.point]];
    Perm result = suborbit.forward;
    if (!suborbit.direct || check.point != suborbit.points.front()) {
      result = identity(chain_.degree());
      divide(result, check.point);
      result = inverse(result);
    }
    map_points(result, check.element->data());
    divide(result, (*check.element)[check.point]);
    return result;
  }

  [[nodiscard]] const std::vector<Perm>& stabiliser(const Suborbit& suborbit) const {
    return suborbit.points.size() > 1 ? suborbit.stabiliser : subgroup_;
  }

  // Each is led by a point that many levels fix, since those levels are then part of H_b.
  void find_suborbits() {
    std::vector<Point> points = top_.orbit();
    for (std::size_t i = below_; i < chain_.length(); ++i) {
      const auto& generators = chain_.level(i).generators();
      std::stable_partition(points.begin(), points.end(), [&](Point p) {
        return std::ranges::all_of(generators, [&](const auto& g) { return (*g)[p] == p; });
      });
    }
    std::vector<Orbit> found = orbits(subgroup_, points, chain_.degree());
    std::ranges::stable_sort(found, {}, &Orbit::size);
    suborbits_.resize(found.size());
    for (Point i = 0; i < found.size(); ++i) {
      for (const Point point : found[i]) suborbit_of_[point] = i;
      suborbits_[i].points = std::move(found[i]);
    }
  }

  // Step 2 wherever it applies. The base point's own suborbit, the first, needs no check.
  void plan_suborbits() {
    std::vector<bool> planned(suborbits_.size());
    std::vector<Point> leaders{top_.base()};
    planned.front() = true;
    std::vector<std::pair<const Perm*, std::size_t>> normalisers;  // with the leaders tried
    for (std::size_t i = 0; i < suborbits_.size(); ++i) {
      if (planned[i]) continue;
      Suborbit& suborbit = suborbits_[i];
      planned[i] = suborbit.direct = true;
      suborbit.forward = top_.representative(leaders.emplace_back(suborbit.points.front()));
      suborbit.backward = inverse(suborbit.forward);
      if (suborbit.points.size() == 1) normalisers.emplace_back(&suborbit.forward, 0);
      for (std::size_t known = 0; known != leaders.size();) {
        known = leaders.size();
        for (auto& [normaliser, tried] : normalisers) {
          for (; tried < leaders.size(); ++tried) {
            const Point image = suborbit_of_[(*normaliser)[leaders[tried]]];
            if (planned[image]) continue;
            planned[image] = true;
            checks_.push_back({leaders[tried], normaliser});
            leaders.push_back(suborbits_[image].points.front());
          }
        }
      }
    }
  }

  void build_suborbit(Suborbit& suborbit, Random& random) const {
    const Point leader = suborbit.points.front();
    if (suborbit.direct) {
      const ProvenChain rebased = change_base(leader, chain_, below_, random, budget_);
      suborbit.tree = rebased->level(0);
      suborbit.stabiliser = rebased->few_generators(1);
      return;
    }
    Transversal& tree = suborbit.tree.emplace(chain_.level(below_).from(leader));
    while (tree.size() < suborbit.points.size()) {
      Perm element = chain_.random_element(random, below_);
      tree.add_generators({&element, 1});
    }
  }

  // Step 1.
  void build_suborbits(std::uint64_t seed) {
    const auto fixed = static_cast<std::size_t>(
        std::ranges::count(suborbits_, 1U, [](const Suborbit& s) { return s.points.size(); }));
    const std::size_t count = suborbits_.size() - fixed;
    budget_.require(Integer{count} * (subgroup_.size() + 8) * chain_.degree() * sizeof(Point),
                    "verifying the stabiliser chain");
    chain_.expect_sifts(count * 4, budget_, below_);
    const std::size_t grain = 1 + 100000 / (chain_.degree() * (chain_.length() - below_ + 1));
    parallel_ranges(budget_, count, grain, [&](auto i, auto end, auto) {
      for (; i < end; ++i) {
        Random random{seed + i};
        build_suborbit(suborbits_[fixed + i], random);
      }
    });
    for (const Suborbit& suborbit : suborbits_) {
      if (!suborbit.direct) continue;
      for (const Perm& element : stabiliser(suborbit))
        checks_.push_back({suborbit.points[0], &element});
    }
  }

  [[nodiscard]] std::size_t reach(std::span<const Perm> generators) const {
    const Point base = top_.base();
    return orbits(generators, {&base, 1}, chain_.degree()).front().size();
  }

  // Step 3, for elements that with H are transitive. The cosets then make up the group that those
  // generate, which is the level's group if it holds the level's own generators.
  void plan_closure() {
    std::vector<Perm> closed = subgroup_;
    std::vector<const Suborbit*> chosen;
    for (std::size_t reached = 1; reached < top_.size(); reached = reach(closed)) {
      chosen.push_back(&cheapest_extension(closed, reached));
      closed.push_back(chosen.back()->backward);
    }
    if (chosen.size() > 1) {  // The last may need none of the others.
      std::vector<Perm> fewer = subgroup_;
      fewer.push_back(closed.back());
      if (reach(fewer) == top_.size()) {
        closed = std::move(fewer);
        chosen = {chosen.back()};
      }
    }
    const std::size_t before = checks_.size();
    for (const Suborbit* const suborbit : chosen) {
      for (const Orbit& points : orbits(stabiliser(*suborbit), top_.orbit(), chain_.degree()))
        checks_.push_back({points.front(), &suborbit->backward});
    }
    if (checks_.size() - before > 2 * suborbits_.size() && find_witnesses(closed)) {
      for (Check& check : std::span{checks_}.subspan(before)) check.on_witnesses = true;
    }
    for (const SharedPerm& generator : top_.generators())
      checks_.push_back({top_.base(), generator.get()});
  }

  // Step 4. Returns whether they are few enough to be of use.
  bool find_witnesses(std::span<const Perm> generators) {
    std::vector<Point> base = chain_.base();
    base.erase(base.begin(), base.begin() + static_cast<std::ptrdiff_t>(below_));
    witnesses_ = base;
    base.push_back(top_.base());
    std::vector<Point> seeds = base;
    for (const Perm& generator : generators) {
      for (const Point point : base) seeds.push_back(generator[point]);
    }
    std::vector<bool> is_seed(chain_.degree());
    for (const Point point : seeds) is_seed[point] = true;
    for (const Orbit& orbit : moved_orbits(generators)) {
      if (std::ranges::none_of(orbit, [&](Point point) { return is_seed[point]; }))
        seeds.push_back(orbit.front());
    }
    for (const Orbit& orbit : orbits(subgroup_, seeds, chain_.degree()))
      witnesses_.insert(witnesses_.end(), orbit.begin(), orbit.end());
    if (2 * witnesses_.size() > chain_.degree() ||
        suborbits_.size() * witnesses_.size() * sizeof(Point) > budget_.memory() / 4)
      return false;
    for (Suborbit& suborbit : suborbits_)
      top_.multiply(suborbit.witness_images = witnesses_, suborbit.points.front());
    return true;
  }

  // The fewest checks for each doubling of the orbit, among the first few that extend it. Short
  // suborbits come first, and have the large stabilisers that make for few checks.
  const Suborbit& cheapest_extension(std::vector<Perm>& closed, std::size_t reached) const {
    constexpr int candidates = 2;
    const Suborbit* best = nullptr;
    double least = 0;
    std::array<int, 2> tried{};  // of the suborbits that are single points, and of the others
    for (const Suborbit& suborbit : suborbits_) {
      int& tries = tried[suborbit.points.size() > 1 ? 1 : 0];
      if (!suborbit.direct || tries == candidates) continue;
      closed.push_back(suborbit.backward);
      const double gain =
          std::log(static_cast<double>(reach(closed)) / static_cast<double>(reached));
      closed.pop_back();
      if (gain == 0) continue;
      ++tries;
      const auto checks = orbits(stabiliser(suborbit), top_.orbit(), chain_.degree()).size();
      if (best != nullptr && static_cast<double>(checks) / gain >= least) continue;
      least = static_cast<double>(checks) / gain;
      best = &suborbit;
    }
    if (best == nullptr) throw std::logic_error("a basic orbit is not an orbit");
    return *best;
  }

  Chain& chain_;
  std::size_t below_;
  Transversal top_;
  const Budget& budget_;
  std::vector<Perm> subgroup_;  // generates H
  std::vector<Suborbit> suborbits_;
  std::vector<Point> suborbit_of_;
  std::vector<Check> checks_;
  std::vector<Point> witnesses_;  // the base of H first
};

}  // namespace

std::optional<Perm> verify_level(Chain& chain, std::size_t level, Random& random,
                                 const Budget& budget) {
  assert(level < chain.length());
  return LevelVerifier{chain, level, random, budget}.find_missing();
}

}  // namespace libgroup::detail::chain
