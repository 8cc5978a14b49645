#include "notation/matrix_notation.hpp"

#include <libgroup/error.hpp>
#include "support/text.hpp"

namespace libgroup::detail::notation {

bool at_matrix(Scanner& in) {
  const std::size_t start = in.offset();
  int brackets = 0;
  for (; brackets < 3 && in.accept('['); in.skip_space()) ++brackets;
  const bool found = brackets == 2 && (is_digit(in.peek()) || in.peek() == '-');
  in.seek(start);
  return found;
}

std::vector<std::vector<std::int64_t>> read_matrix(Scanner& in) {
  const std::size_t start = in.offset();
  const auto closes = [&] {
    in.skip_space();
    if (in.accept(',') || in.accept(';')) in.skip_space();
    return in.accept(']');
  };
  std::vector<std::vector<std::int64_t>> rows;
  for (in.expect('['); !closes();) {
    rows.emplace_back();
    for (in.expect('['); !closes();) {
      const bool negative = in.accept('-');
      const auto entry = static_cast<std::int64_t>(in.number("entry", INT64_MAX));
      rows.back().push_back(negative ? -entry : entry);
    }
  }
  for (const auto& row : rows) {
    if (row.size() == rows.size()) continue;
    in.fail(start,
            concat("a matrix of ", rows.size(), " rows has one of ", row.size(), " entries"));
  }
  return rows;
}

Integer read_modulus(Scanner& in) {
  constexpr std::size_t most_digits = 4096;
  if (in.accept('Z') || in.accept('z')) return 0;
  const std::size_t start = in.offset();
  const std::string_view digits = in.take_while(is_digit);
  if (digits.empty()) in.fail_expected("the modulus as a whole number, or Z for the integers");
  if (digits.size() > most_digits)
    in.blame(start, [&] {
      throw LimitError(
          concat("a modulus of ", digits.size(), " digits is over the limit of ", most_digits));
    });
  Integer modulus{std::string{digits}, 10};
  if (modulus == 1) in.fail(start, "the modulus must be at least 2");
  return modulus;
}

}  // namespace libgroup::detail::notation
