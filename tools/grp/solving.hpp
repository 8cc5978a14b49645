// What the commands that use a solver share: the solver's flags, and solutions that are programs.
#pragma once

#include <string>
#include <vector>

#include <libgroup/libgroup.hpp>

#include "grp/arguments.hpp"

namespace grp {

/// From the shared flags, and from those of `solve` that the command has.
libgroup::SolverOptions read_solver_options(const Arguments& arguments,
                                            const libgroup::Puzzle& puzzle);

/// Those of `--positions`, with a note if there are none.
std::vector<libgroup::Position> read_positions_file(const std::string& path,
                                                    const libgroup::Puzzle& puzzle);

inline constexpr std::string_view program_note =
    "the word is too long to print, so this is a straight-line program for it";

}  // namespace grp
