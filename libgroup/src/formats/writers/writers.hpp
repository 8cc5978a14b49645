// The writers of other tools' formats, and the form in which they all take a puzzle.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <libgroup/convert.hpp>

#include "puzzle/permutation/piece_sets.hpp"

namespace libgroup::detail::formats::writers {

struct Export {
  std::vector<Move> moves;
  std::size_t degree = 1;
  std::vector<Point> colours;  ///< One for each point, numbered from 0, or none.
  Metric metric = Metric::qtm;
  const puzzle::permutation::PieceSets* pieces =
      nullptr;  ///< If they still describe the points and their colours.
};

Conversion write_gap(const Export& puzzle);
Conversion write_tws(Export puzzle);
Conversion write_kpuzzle(Export puzzle);
Conversion write_cayleypy(const Export& puzzle);

/// Adds a set of these points, as pieces that have one orientation.
void add_point_set(puzzle::permutation::PieceSets& sets, std::string name, const Export& puzzle,
                   const std::vector<Point>& points);

}  // namespace libgroup::detail::formats::writers
