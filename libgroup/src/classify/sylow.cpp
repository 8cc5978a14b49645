#include "classify/sylow.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/structure.hpp>

#include "backtrack/factorwise.hpp"
#include "backtrack/search.hpp"
#include "classify/action_map.hpp"
#include "group/group_data.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::classify {
namespace {

using backtrack::Ambient;
using chain::Sampler;
using chain::SharedChain;

// Of Sym(n) on these points: the automorphisms of one tree for each unit in the digits of n.
std::vector<Perm> symmetric_sylow(const chain::Orbit& points, std::size_t degree,
                                  std::size_t prime) {
  std::vector<Perm> generators;
  for (std::size_t first = 0; points.size() - first >= prime;) {
    std::size_t size = 1;
    for (; size * prime <= points.size() - first; size *= prime) {
      check_storage(generators.size() + 1, degree);
      Perm& turn = generators.emplace_back(identity(degree));
      for (std::size_t i = 0; i < size * prime; ++i)
        turn[points[first + i]] = points[first + (i + size) % (size * prime)];
    }
    first += size;
  }
  return generators;
}

class SylowSearch {
 public:
  SylowSearch(std::uint64_t prime, Random& random, const Budget& budget)
      : prime_(prime), random_(random), budget_(budget) {}

  SharedChain find(SharedChain group) {
    const Integer wanted = prime_part(group->order(), prime_);
    if (wanted == 1) return std::make_shared<const chain::Chain>(group->degree());
    while (group->order() != wanted) {
      budget_.report([&] {
        return concat("Sylow subgroup: index ", format_count(group->order() / wanted), " to go");
      });
      group = shrink(group, wanted);
    }
    return group;
  }

  // Of order p. Requires that p divides the order of the group's centre.
  Perm central_element(const SharedChain& group) { return element_of_prime_order(centre(group)); }

  Sampler stabiliser(const Ambient& ambient, const backtrack::Property& property) {
    return backtrack::PartitionSearch{ambient, ambient.digraph(property), random_, budget_}
        .sampler();
  }

 private:
  [[nodiscard]] SharedChain chain_of(const Sampler& group) const {
    return chain::chain_of(group, random_, budget_);
  }

  [[nodiscard]] bool is_prime_power(const Integer& number) const {
    return prime_part(number, prime_) == number;
  }

  Sampler centre(const SharedChain& group) {
    return stabiliser({group, random_, budget_},
                      {.perms = small_generating_set(*group, random_, budget_)});
  }

  Perm element_of_prime_order(const Sampler& group) {
    for (;;) {
      budget_.check_stop();
      const Perm element = group.draw(random_);
      if (order(element) % prime_ == 0) return power(element, Integer{order(element) / prime_});
    }
  }

  // A subgroup that holds a Sylow subgroup. It is smaller, unless the samples were unlucky.
  SharedChain shrink(const SharedChain& group, const Integer& wanted) {
    constexpr std::size_t sample_count = 16;
    const std::size_t degree = group->degree();
    std::vector<Perm> samples(sample_count);
    for (Perm& sample : samples) {
      sample = group->random_element(random_);
      if (order(sample) % wanted != 0) continue;
      const Perm generator = power(sample, Integer{order(sample) / wanted});
      return chain::chain_of({&generator, 1}, degree, wanted, random_, budget_);
    }
    const group::BlockForest forest{group->few_generators(), degree, group::Effort::quick, random_,
                                    budget_};
    const chain::Orbit& points = forest.layers.front().members;
    if (forest.layers.size() == 1 && is_giant_order(group->order(), points.size()))
      return of_giant(*group, points, wanted);
    const Sampler extended = forest.extend(sampler_of(group));
    if (std::ranges::any_of(forest.layers,
                            [&](const auto& layer) { return layer.members.size() % prime_ != 0; }))
      return fix_vertices(extended, degree);

    for (Perm& sample : samples) sample = forest.extend(std::move(sample));
    const bool transitive =
        std::ranges::count(forest.layers, 0U, &group::BlockForest::Layer::parents) == 1;
    const chain::Orbit* smallest = nullptr;
    for (const auto& layer : std::span{forest.layers}.subspan(transitive ? 1 : 0)) {
      if (smallest != nullptr && smallest->size() <= layer.members.size()) continue;
      const auto is_p_element = [&](const Perm& element) { return is_prime_power(order(element)); };
      if (!std::ranges::all_of(chain::restrict_to(samples, layer.members), is_p_element))
        smallest = &layer.members;
    }
    if (smallest != nullptr) return through(extended, *smallest, degree);
    if (!transitive) return group;
    const Ambient ambient{group, random_, budget_};
    if (forest.layers.size() == 1) return by_centraliser(group, ambient, {});
    if (const auto kept = by_blocks(ambient, forest, extended)) return chain_of(*kept);
    // If the kernel on the blocks has no element of order p, then this one is central enough.
    const ActionMap on_blocks{extended, forest.layers[1].members, degree, random_, budget_};
    const Sampler central = centre(chain_of(on_blocks.image()));
    if (central.order % prime_ != 0) return group;
    return by_centraliser(group, ambient, element_of_prime_order(on_blocks.preimage(central)));
  }

  SharedChain of_giant(const chain::Chain& group, const chain::Orbit& points,
                       const Integer& wanted) {
    std::vector<Perm> generators = symmetric_sylow(points, group.degree(), prime_);
    if (prime_ == 2 && !group.contains(generators.front()))
      generators = backtrack::even_generators(generators, generators.front());
    return chain::chain_of(generators, group.degree(), wanted, random_, budget_);
  }

  // For as long as some orbit's length is not a multiple of p.
  SharedChain fix_vertices(const Sampler& extended, std::size_t degree) {
    std::size_t levels = 0;
    const SharedChain chain = descend(extended, random_, budget_, [&](chain::Descent& descent) {
      for (bool again = true; again;) {
        std::vector<std::size_t> sizes(extended.degree);
        for (const Point least : descent.orbits()) ++sizes[least];
        const auto found =
            std::ranges::find_if(sizes, [&](auto size) { return size > 1 && size % prime_ != 0; });
        again = found != sizes.end() && descent.fix(static_cast<Point>(found - sizes.begin()));
      }
      levels = descent.chain().length();
    });
    return chain_of(section(chain, levels, chain->length(), identity(degree)));
  }

  SharedChain through(const Sampler& extended, const chain::Orbit& vertices, std::size_t degree) {
    const ActionMap map{extended, vertices, degree, random_, budget_};
    return chain_of(map.preimage(sampler_of(find(chain_of(map.image())))));
  }

  // For a group that permutes its blocks as a p-group. A Sylow subgroup of the wreath product keeps
  // the same thing in every block, and the group often meets it in one of its own.
  std::optional<Sampler> by_blocks(const Ambient& ambient, const group::BlockForest& forest,
                                   const Sampler& extended) {
    const group::BlockForest::Layer& layer = forest.layers.front();
    chain::Orbit block = layer.members;
    std::erase_if(block, [&](Point point) { return forest.parent[point] != layer.first_parent; });
    std::size_t levels = 0;
    const SharedChain chain = descend(extended, random_, budget_, [&](chain::Descent& descent) {
      descent.fix(layer.first_parent);
      for (const Point point : block) descent.fix(point);
      levels = descent.chain().length();
    });
    const bool by_point = block.size() % prime_ != 0;
    const Perm local = by_point ? identity(block.size())
                                : central_element(find(chain_of(section(chain, 1, levels, block))));
    backtrack::Colouring colours(ambient.points());
    Perm everywhere = identity(ambient.points());
    for (const Point other : chain->level(0).orbit()) {
      chain::Orbit members = block;
      chain->level(0).multiply(members, other);
      colours[members.front()] = 1;
      for (std::size_t i = 0; i < members.size(); ++i) everywhere[members[i]] = members[local[i]];
    }
    Sampler kept = stabiliser(ambient, by_point ? backtrack::Property{colours}
                                                : backtrack::Property{.perms = {everywhere}});
    if (kept.order == extended.order || extended.order / kept.order % prime_ == 0)
      return std::nullopt;
    return kept;
  }

  // For a transitive group. Every Sylow subgroup of a centraliser holds the centre of one of the
  // group's, so where random elements fail, the candidates come from there.
  SharedChain by_centraliser(const SharedChain& group, const Ambient& ambient, Perm candidate) {
    constexpr std::size_t random_tries = 40;
    const Integer wanted = prime_part(group->order(), prime_);
    std::set<backtrack::Colour> shapes;
    Sampler best{0, 1, {}};
    std::optional<Sampler> its_centre;
    for (std::size_t tries = 0;; ++tries) {
      if (tries >= random_tries && !its_centre) its_centre = centre(find(chain_of(best)));
      if (tries > 0 || candidate.empty())
        candidate = element_of_prime_order(its_centre ? *its_centre : sampler_of(group));
      const backtrack::Property property{.perms = {candidate}};
      if (!shapes.insert(ambient.digraph(property).shape).second && tries < random_tries) continue;
      Sampler centraliser = stabiliser(ambient, property);
      if (centraliser.order == group->order()) return modulo(group, candidate);
      if (centraliser.order % wanted == 0) return chain_of(centraliser);
      if (prime_part(centraliser.order, prime_) <= prime_part(best.order, prime_)) continue;
      best = std::move(centraliser);
      its_centre.reset();
    }
  }

  // The kernel on the cycles of a central element of order p is a p-group.
  SharedChain modulo(const SharedChain& group, const Perm& central) {
    const std::size_t degree = group->degree();
    group::BlockForest forest{degree};
    group::BlockForest::Layer points{{}, static_cast<Point>(degree)};
    chain::Orbit cycles;
    for_each_cycle(central, [&](std::span<const Point> cycle) {
      cycles.push_back(points.first_parent + points.parents++);
      for (const Point point : cycle)
        forest.parent[points.members.emplace_back(point)] = cycles.back();
    });
    forest.parent.resize(degree + cycles.size(), no_point);
    forest.layers = {points, {cycles}};
    return through(forest.extend(sampler_of(group)), cycles, degree);
  }

  std::uint64_t prime_;
  Random& random_;
  const Budget& budget_;
};

}  // namespace

Integer prime_part(const Integer& number, std::uint64_t prime) {
  Integer rest;
  mpz_remove(rest.get_mpz_t(), number.get_mpz_t(), Integer{prime}.get_mpz_t());
  return number / rest;
}

Integer central_class_size(const SharedChain& group, std::uint64_t prime, Random& random,
                           const Budget& budget) {
  SylowSearch search{prime, random, budget};
  const Perm element = search.central_element(search.find(group));
  return group->order() / search.stabiliser({group, random, budget}, {.perms = {element}}).order;
}

}  // namespace libgroup::detail::classify

namespace libgroup {

Group sylow_subgroup(const Group& group, std::uint64_t prime) {
  using detail::Perm;
  if (mpz_probab_prime_p(Integer{prime}.get_mpz_t(), 30) == 0)
    throw InputError(detail::concat("a Sylow subgroup needs a prime, but ", prime, " is none"));
  detail::group::GroupCall call{group};
  detail::classify::SylowSearch search{prime, call.random(), call.budget()};
  std::vector<Perm> generators;
  for (const detail::group::Factor& factor : group.data().structure.factors()) {
    std::vector<std::vector<Perm>> on_giants;
    for (const detail::group::OrbitClass& giant : factor.reduction.giants()) {
      const std::size_t size = giant.original.size();
      on_giants.push_back(detail::classify::symmetric_sylow(detail::identity(size), size, prime));
    }
    detail::backtrack::add_lifts(factor, on_giants,
                                 search.find(factor.borrowed_quotient())->few_generators(),
                                 group.degree(), generators);
  }
  const Integer order = detail::classify::prime_part(group.order(), prime);
  Group result = call.generate(detail::to_permutations(std::move(generators)), order);
  if (result.order() != order) throw std::logic_error("a Sylow subgroup is too small");
  return result;
}

}  // namespace libgroup
