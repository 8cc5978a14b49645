// The MeatAxe's text format, as the ATLAS keeps it: permutations as their images, or matrices over
// GF(q). Each has a header, `12 1 degree count` or `mode q rows columns`, or the same in words.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "notation/scanner.hpp"
#include "puzzle/matrix/vector_action.hpp"

namespace libgroup::detail::formats::readers {

bool is_meataxe_header(std::string_view line);

/// Collects generators from one or more files.
class MeatAxeFiles {
 public:
  void read(notation::Scanner& in);

  /// Errors are placed at the start of `in`.
  Puzzle finish(const notation::Scanner& in);

 private:
  struct Header;
  static std::optional<Header> parse_header(std::string_view line);
  void read_permutations(notation::Scanner& in, const Header& header, std::size_t start);
  void read_matrix(notation::Scanner& in, const Header& header, std::size_t start);
  friend bool is_meataxe_header(std::string_view line);

  puzzle::permutation::Definition definition_;
  std::vector<puzzle::matrix::MatrixMove> matrices_;
  std::optional<puzzle::matrix::Scalars> scalars_;
};

}  // namespace libgroup::detail::formats::readers
