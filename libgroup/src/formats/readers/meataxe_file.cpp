#include "formats/readers/meataxe_file.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <libgroup/error.hpp>

#include "notation/cycles.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

// The modes that are not a matrix of field elements.
constexpr std::uint64_t permutation_matrix_mode = 2;
constexpr std::uint64_t integer_mode = 5;
constexpr std::uint64_t permutation_mode = 12;

}  // namespace

struct MeatAxeFiles::Header {
  std::uint64_t mode = 0;
  std::uint64_t field = 1;
  std::uint64_t rows = 0;     // or the degree
  std::uint64_t columns = 1;  // or the number of permutations
};

std::optional<MeatAxeFiles::Header> MeatAxeFiles::parse_header(std::string_view line) {
  std::string text = lower_case(trim(line.substr(0, 100)));
  const auto after = [&](std::string_view key) {
    std::uint64_t value = 0;
    const std::size_t at = text.find('=', text.find(key));
    if (at != std::string::npos) std::istringstream{text.substr(at + 1)} >> value;
    return value;
  };
  if (text.starts_with("permutation") && after("deg") != 0)
    return Header{permutation_mode, 1, after("deg")};
  if (text.starts_with("matrix") && after("field") != 0)
    return Header{1, after("field"), after("rows") + after("nor"), after("cols") + after("noc")};
  if (text.find_first_not_of("0123456789 \t") != std::string::npos) return std::nullopt;
  // In columns of 2, 6, 6 and 6 characters, numbers from 100000 on touch those before them.
  if (text.size() == 20 && text.starts_with("12     1")) text.insert(14, 1, ' ').insert(8, 1, ' ');
  std::istringstream fields{text};
  Header header;
  std::string more;
  if (!(fields >> header.mode >> header.field >> header.rows >> header.columns) || fields >> more)
    return std::nullopt;
  // No list of four images has a 12 or a repeat, and a matrix that generates is square.
  const bool matrix = header.mode > 0 && header.mode < 10 && header.rows == header.columns;
  if (header.mode == permutation_mode ? header.field == 1 : matrix) return header;
  return std::nullopt;
}

bool is_meataxe_header(std::string_view line) {
  return MeatAxeFiles::parse_header(line).has_value();
}

void MeatAxeFiles::read(notation::Scanner& in) {
  for (in.skip_space(); !in.at_end(); in.skip_space()) {
    const std::size_t start = in.offset();
    const std::optional<Header> header = parse_header(in.take_line());
    if (!header) {
      in.seek(start);
      in.fail_expected(
          definition_.moves.empty()
              ? "a MeatAxe header, such as '12 1 degree count' or 'mode q rows columns'"
              : concat("no more than ", definition_.degree, " images"));
    }
    in.blame(start, [&] {
      for (const std::uint64_t number : {header->field, header->rows, header->columns})
        check_degree(number);
    });
    if (header->rows == 0) in.fail(start, "the degree must be at least 1");
    const bool permutations = header->mode == permutation_mode;
    if (permutations ? !matrices_.empty() : !definition_.moves.empty())
      in.fail(start, "generators must be all matrices or all permutations");
    permutations ? read_permutations(in, *header, start) : read_matrix(in, *header, start);
  }
}

void MeatAxeFiles::read_permutations(notation::Scanner& in, const Header& header,
                                     std::size_t start) {
  const std::size_t degree = header.rows;
  if (definition_.degree != 0 && degree != definition_.degree)
    in.fail(start, concat("expected degree ", definition_.degree, ", as before, found ", degree));
  definition_.degree = degree;
  in.blame(start, [&] {
    check_storage(definition_.moves.size() + header.columns, degree);
    puzzle::permutation::check_move_count(definition_.moves.size() + header.columns);
  });
  for (std::uint64_t i = 0; i < header.columns; ++i) {
    in.skip_space();
    const std::size_t first = in.offset();
    std::vector<Point> images;
    for (; images.size() < degree && !in.at_end(); in.skip_space())
      images.push_back(notation::read_point(in));
    if (images.size() < degree)
      in.fail(first, concat("expected ", degree, " images, found ", images.size()));
    definition_.moves.push_back(
        {{}, in.blame(first, [&] { return Permutation::from_images(images); })});
  }
}

void MeatAxeFiles::read_matrix(notation::Scanner& in, const Header& header, std::size_t start) {
  const std::size_t n = header.rows;
  if (header.columns != n)
    in.fail(start,
            concat("a generator must be square, but this has ", n, " rows of ", header.columns));
  if (scalars_ && (scalars_->size() != header.field || matrices_.front().rows.size() != n)) {
    in.fail(start, concat("expected ", matrices_.front().rows.size(), " rows over a field of ",
                          scalars_->size(), ", as before"));
  }
  in.blame(start, [&] {
    check_storage(Integer{2 * n} * (matrices_.size() + 1), n);
    if (header.field < 2) throw InputError("a field has at least 2 elements");
    if (!scalars_) scalars_ = puzzle::matrix::Scalars::field(static_cast<Point>(header.field));
  });
  const auto entry = [&]() -> std::int64_t {
    in.skip_space();
    const std::size_t at = in.offset();
    if (header.mode == integer_mode)
      return in.exponent() % static_cast<std::int64_t>(factorise(header.field).begin()->first);
    // In a small field, an entry is one digit and needs no space after it.
    const bool digit = header.field < 10 && is_digit(in.peek());
    const std::uint64_t number =
        digit ? static_cast<std::uint64_t>(in.peek() - '0') : in.number("matrix entry", max_degree);
    if (digit) in.seek(at + 1);
    if (number >= header.field)
      in.fail(at, concat("the elements of GF(", header.field, ") are 0 to ", header.field - 1));
    return static_cast<std::int64_t>(number);
  };
  auto& rows = matrices_.emplace_back().rows;
  while (rows.size() < n) {
    std::vector<std::int64_t>& row = rows.emplace_back(n);
    if (header.mode != permutation_matrix_mode) {
      std::ranges::generate(row, entry);
      continue;
    }
    in.skip_space();
    const std::size_t at = in.offset();
    const Point column = notation::read_point(in);
    if (column > n) in.fail(at, concat("the matrix has no column ", column));
    row[column - 1] = 1;
  }
}

Puzzle MeatAxeFiles::finish(const notation::Scanner& in) {
  if (scalars_)
    in.blame(0, [&] { puzzle::matrix::act_on_vectors(matrices_, *scalars_, definition_); });
  return puzzle::permutation::make_puzzle(std::move(definition_));
}

}  // namespace libgroup::detail::formats::readers
