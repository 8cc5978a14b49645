#include "formats/readers/any_format.hpp"

#include <algorithm>

#include "formats/programs/gap_file.hpp"
#include "formats/programs/magma_file.hpp"
#include "formats/readers/board_file.hpp"
#include "formats/readers/cycles_file.hpp"
#include "formats/readers/image_lists.hpp"
#include "formats/readers/image_table.hpp"
#include "formats/readers/kpuzzle_file.hpp"
#include "formats/readers/ksolve_file.hpp"
#include "formats/readers/meataxe_file.hpp"
#include "formats/text_file.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

// A Python dictionary, with its single quotes, is left to the reader of tables.
bool looks_like_json_object(notation::Scanner& in) {
  in.skip_space();
  const std::size_t start = in.offset();
  const bool object = in.accept('{') && !trim(in.rest()).starts_with('\'');
  in.seek(object ? start : 0);
  return object;
}

}  // namespace

void blank_fence(notation::Scanner& in) {
  const std::string_view text = trim(in.rest());
  if (!text.starts_with("```") || !text.ends_with("\n```")) return;
  in.seek(in.rest().rfind("```") + 3);
  in.blank(in.offset() - 3);
  in.seek(0);
  in.take_while(is_space);
  in.take_line();
  in.blank(0);
  in.seek(0);
}

// From the formats with the most distinctive marks to the plainest.
Puzzle read_any_format(notation::Scanner& in, const LoadOptions& options) {
  blank_fence(in);
  if (looks_like_json_object(in)) {
    const Json root = read_json(in);
    check_format_version(in, root);
    return root.find({"orbits"}) != nullptr ? read_kpuzzle(in, root)
                                            : read_json_images(in, root, options.images);
  }
  if (looks_like_meataxe(in)) return read_meataxe_file(in);
  if (looks_like_board(in)) return read_board_file(in);
  if (looks_like_ksolve(in)) return read_ksolve_file(in);
  if (programs::looks_like_magma(in)) return programs::read_magma_file(in);
  if (programs::looks_like_gap(in)) return programs::read_gap_file(in);
  if (looks_like_image_table(in)) return read_image_table(in, options.images);
  return read_cycles_file(in);
}

Puzzle read_joined_files(const std::vector<std::string>& paths, const LoadOptions& options) {
  puzzle::permutation::Definition joined;
  std::optional<std::size_t> meataxe_degree;
  for (const std::string& path : paths) {
    notation::Scanner in{read_text_file(path), path};
    const bool meataxe = looks_like_meataxe(in);
    const Puzzle part = read_any_format(in, options);
    const puzzle::permutation::Definition* const definition = part.model().definition();
    if (definition == nullptr || part.has_colours() || definition->pieces) {
      in.fail(0, "this file is a whole puzzle, and cannot be joined to others");
    }
    if (meataxe && meataxe_degree.value_or(definition->degree) != definition->degree) {
      in.fail(0, concat("expected degree ", *meataxe_degree, ", as in the file before, found ",
                        definition->degree));
    }
    if (meataxe) meataxe_degree = definition->degree;
    if (&path == &paths.front()) joined.metric = definition->metric;
    if (definition->metric != joined.metric) in.fail(0, "the metric differs from the first file's");
    joined.degree = std::max(joined.degree, definition->degree);
    check_storage(joined.moves.size() + definition->moves.size(), joined.degree);
    for (std::size_t i = 0; i < definition->moves.size(); ++i) {
      Move& move = joined.moves.emplace_back(definition->moves[i]);
      if (move.name == concat('g', i + 1)) move.name.clear();
    }
    for (const std::string& note : part.notes()) joined.notes.push_back(concat(path, ": ", note));
  }
  return puzzle::permutation::make_puzzle(std::move(joined));
}

}  // namespace libgroup::detail::formats::readers
