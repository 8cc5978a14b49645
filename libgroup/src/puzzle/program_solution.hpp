// A straight-line program as a solution, whose moves are worked out on demand.
#pragma once

#include <cstddef>

#include <libgroup/solver.hpp>

#include "words/word_metric.hpp"

namespace libgroup::detail::puzzle {

/// One that is short enough is written out, and reduced.
Solution make_program_solution(Program program, std::size_t moves, words::WordMetric metric);

}  // namespace libgroup::detail::puzzle
