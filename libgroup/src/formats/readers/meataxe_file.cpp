#include "formats/readers/meataxe_file.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/lines.hpp"
#include "notation/cycles.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::readers {
namespace {

constexpr std::uint64_t permutation_mode = 12;

struct MeatAxeHeader {
  std::uint64_t degree;
  std::uint64_t count;
};

MeatAxeHeader read_meataxe_header(notation::Scanner& in) {
  const std::size_t start = in.offset();
  const auto field = [&](std::string_view what) {
    in.skip_blanks();
    return in.number(what, max_degree);
  };
  const std::string word = lower_case(in.take_while(is_letter));
  if (word == "permutation") {
    in.skip_blanks();
    if (lower_case(in.take_while(is_letter)) != "degree")
      in.fail(start, "expected 'permutation degree=N'");
    in.expect('=');
    return {field("degree"), 1};
  }
  if (!word.empty() || field("mode") != permutation_mode) {
    in.fail(start, "MeatAxe matrices are not supported, only permutations (mode 12)");
  }
  field("field");
  return {field("degree"), field("number of permutations")};
}

}  // namespace

bool looks_like_meataxe(notation::Scanner& in) {
  std::string header;
  any_line(in, [&](std::string_view line) {
    header = lower_case(line.substr(0, 100));
    return true;
  });
  if (header.starts_with("permutation")) return contains(header, "degree");
  if (header.starts_with("matrix")) return contains(header, "field");
  if (header.find_first_not_of("0123456789 \t") != std::string::npos) return false;
  std::istringstream stream{header};
  std::vector<std::string> fields;
  for (std::string field; stream >> field;) fields.push_back(field);
  // No list of four images has a 12 or a repeat, and a matrix that generates is square.
  return fields.size() == 4 &&
         (fields[0] == "12" ? fields[1] == "1" : fields[0].size() == 1 && fields[2] == fields[3]);
}

Puzzle read_meataxe_file(notation::Scanner& in) {
  puzzle::permutation::Definition definition;
  for (in.skip_space(); !in.at_end(); in.skip_space()) {
    const std::size_t start = in.offset();
    if (!definition.moves.empty() && !looks_like_meataxe(in)) {
      in.fail_expected(concat("no more than ", definition.degree, " images"));
    }
    const MeatAxeHeader header = read_meataxe_header(in);
    if (header.degree == 0) in.fail(start, "the degree must be at least 1");
    if (definition.degree != 0 && header.degree != definition.degree) {
      in.fail(start,
              concat("expected degree ", definition.degree, ", as before, found ", header.degree));
    }
    definition.degree = header.degree;
    in.blame(start, [&] {
      check_storage(definition.moves.size() + header.count, header.degree);
      puzzle::permutation::check_move_count(definition.moves.size() + header.count);
    });
    for (std::uint64_t i = 0; i < header.count; ++i) {
      in.skip_space();
      const std::size_t first = in.offset();
      std::vector<Point> images;
      for (; images.size() < header.degree && !in.at_end(); in.skip_space())
        images.push_back(notation::read_point(in));
      if (images.size() < header.degree) {
        in.fail(first, concat("expected ", header.degree, " images, found ", images.size()));
      }
      definition.moves.push_back(
          {{}, in.blame(first, [&] { return Permutation::from_images(images); })});
    }
  }
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::formats::readers
