#include "classify/action_map.hpp"

#include <utility>

#include "chain/descent.hpp"

namespace libgroup::detail::classify {

ActionMap::ActionMap(const chain::Sampler& group, chain::Orbit vertices, std::size_t points,
                     Random& random, const Budget& budget)
    : vertices_(std::move(vertices)), points_(points) {
  chain_ = descend(group, random, budget, [&](chain::Descent& descent) {
    for (const Point vertex : vertices_) descent.fix(vertex);
    levels_ = descent.chain().length();
  });
}

// Dividing by the representatives of an image gives a preimage of its inverse.
chain::Sampler ActionMap::preimage(chain::Sampler subgroup) const {
  Perm index(chain_->degree());
  for (Point i = 0; i < vertices_.size(); ++i) index[vertices_[i]] = i;
  return {points_, subgroup.order * chain_->order(levels_),
          [map = *this, index = std::move(index), draw = std::move(subgroup.draw)](Random& random) {
            const Perm image = draw(random);
            Perm element = identity(index.size());
            for (std::size_t i = 0; i < map.chain_->length(); ++i) {
              const chain::Transversal& level = map.chain_->level(i);
              level.divide(element, i < map.levels_
                                        ? element[map.vertices_[image[index[level.base()]]]]
                                        : level.orbit()[below(random, level.size())]);
            }
            element.resize(map.points_);
            return element;
          }};
}

}  // namespace libgroup::detail::classify
