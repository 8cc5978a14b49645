// A group that is known by its proven order and by random elements. That is all it takes to build a
// chain for it, with any base, and to know when the chain is complete.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "chain/chain.hpp"
#include "chain/orbits.hpp"

namespace libgroup::detail::chain {

using SharedChain = std::shared_ptr<const Chain>;

struct Sampler {
  std::size_t degree;
  Integer order;
  std::function<Perm(Random&)> draw;  ///< Uniform.
};

/// Of a complete chain.
Sampler sampler_of(const SharedChain& chain);

/// What the group of level `from` does on an invariant set, of which `points[i]` becomes point i.
/// Requires that the group of level `to` is the kernel of that action.
Sampler section(SharedChain chain, std::size_t from, std::size_t to, Orbit points);

/// A complete chain whose base starts with those points.
SharedChain chain_of(const Sampler& group, Random& random, const Budget& budget,
                     std::span<const Point> base = {});

/// The same from generators and their group's proven order.
SharedChain chain_of(std::span<const Perm> generators, std::size_t degree, const Integer& order,
                     Random& random, const Budget& budget);

/// Of a complete chain. Most groups have just a few.
std::vector<Perm> small_generating_set(const Chain& chain, Random& random, const Budget& budget);

}  // namespace libgroup::detail::chain
