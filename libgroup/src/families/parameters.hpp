// Reads what follows the colon of a built-in: `12,4`, `4x4`, `3,corners`.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/permutation.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::families {

class Parameters {
 public:
  /// `source` is the whole built-in, and `usage` its form, for errors.
  Parameters(std::string_view source, std::string_view usage);

  [[nodiscard]] bool at_end() const { return in_.at_end(); }

  /// InputError outside `least` to `most`, but LimitError past `max_degree`.
  std::size_t number(std::string_view what, std::size_t least, std::size_t most = max_degree);

  /// As `notation::read_modulus` reads it.
  Integer modulus();

  /// One of the choices, or empty if no parameter is left.
  std::string keyword(std::initializer_list<std::string_view> choices);

  /// Two or more sources, joined by `+`. One that has a `+` of its own goes in braces.
  std::vector<std::string> sources();

  /// Requires that no parameter is left.
  void finish();

 private:
  void skip_separator();
  [[noreturn]] void fail(std::size_t at, std::string_view cause) const;

  notation::Scanner in_;
  std::string_view usage_;
};

}  // namespace libgroup::detail::families
