// The ways in which people write the positions of a family, beside cycles.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include <libgroup/permutation.hpp>

#include "notation/scanner.hpp"
#include "support/interface.hpp"

namespace libgroup::detail::puzzle::permutation {

class PositionNotation : public Interface {
 public:
  /// The rest of the text, as what takes each piece from its home to its place. Nothing if the text
  /// is in some other notation.
  [[nodiscard]] virtual std::optional<Permutation> read(notation::Scanner& in) const = 0;

  /// From the piece at each place, both from 0. It need not read back as the same position.
  [[nodiscard]] virtual std::string write(const Points& pieces) const = 0;
};

/// The piece at each place: `3,1,2` or `[2,0,1]`, from 0 if it holds 0. It may have ranges.
Permutation read_piece_list(notation::Scanner& in, std::size_t degree);

/// That list, for the families that are about sorting.
std::shared_ptr<const PositionNotation> list_notation();

/// `+3 -1 +2`, for n pieces of which point n + i is the back of piece i.
std::shared_ptr<const PositionNotation> signed_notation(std::size_t n);

}  // namespace libgroup::detail::puzzle::permutation
