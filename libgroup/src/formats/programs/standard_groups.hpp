// The groups that the languages have by name, such as `SymmetricGroup(5)` and `PSL(2,7)`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/programs/evaluator.hpp"
#include "formats/programs/statement.hpp"

namespace libgroup::detail::formats::programs {

bool names_standard_group(std::string_view function);

/// Requires such a name. Where the language's own generators or points are not the ones used, the
/// value has a `stand_in`.
Value standard_group(Evaluator& evaluator, Language language, std::string_view function,
                     const std::vector<Value>& arguments, std::size_t start);

}  // namespace libgroup::detail::formats::programs
