// The first branch of a partition backtrack, Leon's R-base (Permutation group algorithms based on
// partitions, 1991).
//
// It gives one vertex after another a colour of its own, and each time refines the colours until
// they are stable: by the property's graphs, and by the orbits of each group's stabiliser of the
// vertices that are alone in their cells. It records those rounds. Any other branch replays them
// with other vertices, and is cut as soon as its colours differ in number.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "backtrack/ambient.hpp"
#include "backtrack/normalised.hpp"
#include "chain/descent.hpp"

namespace libgroup::detail::backtrack {

class RBase {
 public:
  /// Later attempts make other choices, and use orbital graphs. Keeps references to the ambient
  /// groups, to the source, and to `normalised`, which may be null.
  RBase(const Ambient& ambient, const Digraph& source, Normalised* normalised, std::size_t attempt,
        Random& random, const Budget& budget);

  /// Level 0 singles out no vertex. After the last, each has a colour of its own.
  [[nodiscard]] std::size_t levels() const { return levels_.size(); }

  [[nodiscard]] Point vertex(std::size_t level) const { return levels_[level].vertex; }
  [[nodiscard]] const Colours& colours(std::size_t level) const { return levels_[level].colours; }

  [[nodiscard]] bool is_alone(std::size_t level, Point vertex) const {
    return levels_[level].alone[vertex];
  }

  /// The images that the level's vertex may have on a branch, given the level before.
  [[nodiscard]] std::vector<Point> candidates(std::size_t level, const Colours& colours) const;

  /// Takes a branch one level down, with that image of the level's vertex. Returns false if it has
  /// no solution. Branches must be followed depth first, from the root or from the first branch.
  bool follow(std::size_t level, Point image, const Digraph& target, Colours& colours);

  /// Allows branches to start from the first one again, deepest first.
  void rewind();

  /// A solution on a branch that differs from the first only in cells of one vertex, if that which
  /// fixes the other cells is one.
  [[nodiscard]] std::optional<Perm> solution(std::size_t level, const Digraph& target,
                                             const Colours& colours) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  // Fixes more base points of one part.
  struct ChainStep {
    std::size_t part;
    std::size_t from;
    Colours base;
    Perm orbits{};
  };

  struct Round {
    std::vector<ChainStep> steps;
    std::vector<std::size_t> giants;  // whose points are now all alone
    std::vector<Normalised::Probe> probes;
    Colour checksum = 0;
  };

  struct Level {
    Point vertex = no_point;
    std::vector<Round> rounds{};
    Colours colours{};
    std::vector<bool> alone{};
  };

  void build(std::size_t attempt, Random& random, const Budget& budget);
  Round plan(const Colours& colours, const ColourCells& cells, std::vector<bool>& signed_giants,
             Random& random);
  bool apply(const Round& round, const Digraph& digraph, Colours& colours);
  bool apply(const ChainStep& step, const Colours& before, Colours& colours);

  const Ambient& ambient_;
  const Digraph& source_;
  Normalised* normalised_;
  std::vector<Relation> orbital_graphs_;
  std::vector<chain::Descent> descents_;  // by part, while the first branch is built
  std::vector<chain::Chain> chains_;      // and then
  // By part and level of its chain: takes the branch's images to the base points. Empty at first.
  std::vector<std::vector<Perm>> undo_;
  std::vector<Level> levels_;
  std::size_t bytes_ = 0;
};

}  // namespace libgroup::detail::backtrack
