// Finds where a statement ends, and which names it uses and may change, without understanding it.
// A loop, a branch or a function's definition is one statement.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

enum class Language { gap, magma, python, mathematica };

/// Empty if there is none here. In GAP, any character after a backslash is part of it.
std::string read_identifier(notation::Scanner& in);

struct Mention {
  std::string name;
  std::size_t offset = 0;
  std::string call{};          ///< The function in whose brackets it stands.
  bool first_argument = true;  ///< Or in no call.
  bool is_called = false;
  bool is_indexed = false;  ///< As in `G.1` or `G!x`, which speak of an element.
};

/// What running some code may do to variables.
struct Effects {
  std::set<std::string> assigned;
  std::set<std::string> changed;  ///< In place, so that other names for the same list change too.
  std::set<std::string> local;    ///< Of functions. They may be other names for any list.
  std::vector<Mention> mentions;
};

struct Statement {
  std::size_t start = 0;
  std::size_t value_start = 0;               ///< After `name :=`, if it starts so.
  std::size_t end = 0;                       ///< Of its `;`, its line or the text.
  std::string target;                        ///< That name.
  std::vector<std::string> generator_names;  ///< Magma's `G<a,b> :=`.
  Effects effects;
  bool has_block = false;
  bool has_function = false;
  bool defines_function =
      false;               ///< It does nothing else, so nothing changes until that is called.
  bool is_opaque = false;  ///< It has an operator that would pass for a comment.
};

/// Reads past its end, and blanks its bracketed comments.
Statement read_statement(notation::Scanner& in, Language language);

}  // namespace libgroup::detail::formats::programs
