// The automorphisms of a graph, as nauty's dreadnaut, Traces and bliss print them among their
// statistics.
#pragma once

#include <optional>

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// By default the points of bliss count from 1 unless one is 0, and those of the others from 0.
Puzzle read_automorphisms_file(notation::Scanner& in, std::optional<Point> first_point);

}  // namespace libgroup::detail::formats::readers
