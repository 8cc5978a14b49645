// Picks the group of a program, from what its statements were found to define and to ask.
#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "formats/programs/evaluator.hpp"

namespace libgroup::detail::formats::programs {

/// A group, or a list of generators, and the variable that held it.
struct Candidate {
  std::string name;
  Value value;
};

struct Findings {
  std::vector<std::string> order;  ///< Of the variables' first assignments.
  // The last of each.
  std::optional<Candidate> asked;
  std::optional<Candidate> defined;
  std::optional<Candidate> list;
  std::vector<Value> unnamed;   ///< Permutations that stand alone.
  std::size_t definitions = 0;  ///< Of groups.
  std::string also_asked;       ///< Something unknown whose size the program asks for.
  std::exception_ptr lost;      ///< Of the first statement that may have defined a permutation.
  std::exception_ptr first_failure;
  std::vector<std::string> notes;
};

/// As `Evaluator::as_generators`, but a fault gives an unknown value.
std::optional<Value> generators_of(Evaluator& evaluator, const Value& list, std::size_t start);

/// A group or a list of permutations: the variable `wanted`, unless that is empty. Adds to the
/// notes. Throws what made it unknown, if it is.
Value choose_group(Evaluator& evaluator, Findings& found, const std::string& wanted);

}  // namespace libgroup::detail::formats::programs
