// What it tells a search that its solutions normalise a group H (after Theissen, 1997).
//
// A solution that takes one tuple to another takes the orbits of the one's stabiliser in H to those
// of the other's, in some order. If an element of H takes one known tuple to another, it pairs the
// orbits of their stabilisers, and a solution keeps that pairing. If the tuple is a base, the
// element's conjugate is known.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "backtrack/colours.hpp"
#include "chain/orbit_tree.hpp"

namespace libgroup::detail::backtrack {

class Normalised {
 public:
  /// Vertices that are alone in their cells, by their colours.
  struct Probe {
    Colours tuple;
    Colours image{};  ///< If not empty: of the tuple, under an element of H.
    bool is_base = false;
  };

  /// A complete chain of H, on all vertices. Keeps a reference to `budget`.
  Normalised(chain::SharedChain chain, Random& random, const Budget& budget);

  /// Forgets the vertices that `plan` has chosen. Later attempts look harder for probes.
  void restart(std::size_t attempt) {
    base_.clear();
    patience_ = 20 * attempt;
  }

  /// For the next round on the search's first branch.
  std::vector<Probe> plan(const Colours& colours, const ColourCells& cells, Random& random);

  /// Returns false if that shows that there is no solution.
  bool apply(std::span<const Probe> probes, Colours& colours);

  /// A vertex to branch on that leads to a generator's conjugate, or no_point.
  [[nodiscard]] Point wanted(const ColourCells& cells) const;

  [[nodiscard]] bool accepts(const Perm& map) const;

 private:
  bool keep_moved(std::vector<Point>& tuple);
  Probe random_pairing(std::vector<Point> alone, std::size_t length, const Colours& colours,
                       Random& random);
  bool apply(const Probe& probe, const Colours& before, const ColourCells& cells, Colours& colours);
  template <class Visit>
  const chain::OrbitTree::Node* walk(std::span<const Point> tuple, Perm& undo, const Visit& visit);

  chain::SharedChain chain_;
  std::vector<Perm> generators_;
  chain::OrbitTree tree_;
  std::vector<Point> base_;
  bool is_base_ = false;
  std::size_t patience_ = 0;  // pairings that may split no cell, before a round ends
};

}  // namespace libgroup::detail::backtrack
