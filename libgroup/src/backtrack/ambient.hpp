// The groups in which a search looks, made ready for it. A solution lies in them all.
//
// The vertices are the points, then each group's blocks, and two for the sign of each giant. A
// giant has no chain: it only keeps its orbit, and its sign is tied to the rest.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "backtrack/colours.hpp"
#include "backtrack/property.hpp"
#include "group/block_forest.hpp"
#include "group/structure.hpp"

namespace libgroup::detail::backtrack {

/// A property, on the vertices of an Ambient and on one more for each of its sets.
struct Digraph {
  /// Whether a permutation of the vertices takes this to the other. Requires equal `shape`.
  [[nodiscard]] bool maps_to(const Digraph& other, const Perm& map) const;

  Colouring labels;
  std::vector<Perm> perms;
  std::vector<std::size_t> longest_cycles;  ///< Of each.
  std::vector<Relation> relations;          ///< From the sets to their points, and back.
  Colours colours;                          ///< What is known before any search.
  Colour shape = 0;                         ///< Equal for all that some element relates.
};

class Ambient {
 public:
  /// A direct factor, without its giants and its copies of orbits.
  struct Part {
    chain::SharedChain chain;  ///< On its first vertices, which are no blocks.
    chain::Sampler group;      ///< On all of them.
    Perm vertices;
    std::shared_ptr<const Perm> local;  ///< The inverse of that, for all parts of one group.
    std::vector<Perm> suborbits;        ///< The orbit minima of the chain's levels from 1 on.
  };

  struct Giant {
    chain::Orbit points;
    Point sign;  ///< The first of two vertices, which odd elements swap.
  };

  /// On so many points, at least the degree of each group. Keeps references to the groups.
  Ambient(std::initializer_list<const group::Structure*> groups, std::size_t points, Random& random,
          const Budget& budget);

  /// Of a complete chain.
  Ambient(const chain::SharedChain& chain, Random& random, const Budget& budget);

  [[nodiscard]] std::size_t points() const { return points_; }
  [[nodiscard]] std::size_t vertices() const { return orbit_of_.size(); }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] const std::vector<Giant>& giants() const { return giants_; }

  /// One for each group.
  [[nodiscard]] const std::vector<group::BlockForest>& forests() const { return forests_; }

  /// Between blocks and their members, and between orbits and their copies.
  [[nodiscard]] const std::vector<Relation>& relations() const { return relations_; }

  /// A permutation of the points, on all vertices.
  [[nodiscard]] Perm extend(Perm perm) const;

  [[nodiscard]] Digraph digraph(const Property& property) const;

  /// Whether a permutation of the vertices keeps the orbits, the copies and the signs.
  [[nodiscard]] bool allows(const Perm& map) const;

  /// The sparsest orbits on pairs, with up to so many arcs from a point.
  [[nodiscard]] std::vector<Relation> orbital_graphs(std::size_t valency, Random& random,
                                                     const Budget& budget) const;

 private:
  Point add_vertices(std::size_t count);
  void add_part(const chain::SharedChain& chain, Perm vertices, Random& random,
                const Budget& budget);
  void add_factor(const group::Factor& factor, Random& random, const Budget& budget);
  void start_group();
  void add_orbit(std::span<const Point> vertices);
  void finish_group();

  std::size_t points_;
  Colouring orbit_of_;  // by vertex, under all the groups so far
  std::vector<Part> parts_;
  std::vector<Giant> giants_;
  std::vector<Relation> relations_;
  std::vector<std::pair<chain::Orbit, chain::Orbit>> copies_;
  std::vector<group::BlockForest> forests_;  // by group
  // Of the group that is being added: by vertex, its index in its part, and a vertex of its orbit.
  std::shared_ptr<Perm> local_;
  Perm leader_;
};

}  // namespace libgroup::detail::backtrack
