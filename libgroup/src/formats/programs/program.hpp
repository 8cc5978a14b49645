// Goes through a program's statements without running them, and picks its group.
//
// A statement that is not understood makes unknown every variable that it may change. That is an
// error only if the chosen group depends on one.
#pragma once

#include <string>

#include "formats/programs/evaluator.hpp"
#include "formats/programs/statement.hpp"

namespace libgroup::detail::formats::programs {

/// Reads the rest of the evaluator's text. The group is the variable `wanted` if that is not empty.
/// Else it is the last that the program asks about, or the last that it defines, or that of its
/// list `Gen`, of its last list of permutations, or of all its named permutations.
puzzle::permutation::Definition read_program(Evaluator& evaluator, Language language,
                                             const std::string& wanted);

}  // namespace libgroup::detail::formats::programs
