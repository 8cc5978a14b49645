// Tells a source's kind and a file's format, and hands it to its reader.
#include <libgroup/load.hpp>

#include <filesystem>
#include <system_error>
#include <utility>

#include <libgroup/error.hpp>

#include "io/board_file.hpp"
#include "io/builtins.hpp"
#include "io/cycles_file.hpp"
#include "io/gap_file.hpp"
#include "io/image_lists.hpp"
#include "io/image_table.hpp"
#include "io/kpuzzle_file.hpp"
#include "io/ksolve_file.hpp"
#include "io/magma_file.hpp"
#include "io/meataxe_file.hpp"
#include "io/positions_file.hpp"
#include "io/text_file.hpp"
#include "puzzles/model.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail {
namespace {

// A Python dictionary, with its single quotes, is left to the reader of tables.
bool looks_like_json_object(Scanner& in) {
  in.skip_space();
  const std::size_t start = in.offset();
  const bool object = in.accept('{') && !trim(in.rest()).starts_with('\'');
  in.seek(object ? start : 0);
  return object;
}

// Text copied from a web page or a chat may still be in its Markdown fence.
void blank_fence(Scanner& in) {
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
Puzzle read_any_format(Scanner& in, const LoadOptions& options) {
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
  if (looks_like_magma(in)) return read_magma_file(in);
  if (looks_like_gap(in)) return read_gap_file(in);
  if (looks_like_image_table(in)) return read_image_table(in, options.images);
  return read_cycles_file(in);
}

}  // namespace
}  // namespace detail

Images parse_images(std::string_view name) {
  if (detail::lower_case(name) == "active") return Images::active;
  if (detail::lower_case(name) == "passive") return Images::passive;
  throw InputError("unknown kind of images " + detail::quote(name) +
                   ": expected active or passive");
}

Puzzle read_puzzle(std::string_view text, std::string_view name, const LoadOptions& options) {
  detail::Scanner in{text, name};
  return detail::read_any_format(in, options);
}

Puzzle load(std::string_view source, const LoadOptions& options) {
  const std::string path{source};
  if (path == "-") return read_puzzle(detail::read_text_file(path), "stdin", options);
  // A built-in comes first, so that a command means the same in every folder.
  const bool has_colon = source.find(':') != std::string_view::npos;
  if (has_colon && detail::names_family(source)) return detail::make_builtin(source);
  std::error_code error;
  const bool exists = std::filesystem::exists(path, error);
  if (!exists || (detail::names_family(source) && std::filesystem::is_directory(path, error))) {
    const std::string_view text = detail::trim(source);
    if (text.find_first_of("([") != std::string_view::npos ||
        text.find_first_not_of("0123456789, ") == std::string_view::npos) {
      return read_puzzle(source, "generators", options);
    }
    if (has_colon || source.find_first_of("./") == std::string_view::npos) {
      return detail::make_builtin(source);
    }
  }
  return read_puzzle(detail::read_text_file(path), source, options);
}

Puzzle load_files(const std::vector<std::string>& paths, const LoadOptions& options) {
  detail::Definition joined;
  std::optional<std::size_t> meataxe_degree;
  for (const std::string& path : paths) {
    detail::Scanner in{detail::read_text_file(path), path};
    const bool meataxe = detail::looks_like_meataxe(in);
    const Puzzle part = detail::read_any_format(in, options);
    const detail::Definition* const definition = part.model().definition();
    if (definition == nullptr || part.has_colours() || definition->pieces) {
      in.fail(0, "this file is a whole puzzle, and cannot be joined to others");
    }
    if (meataxe && meataxe_degree.value_or(definition->degree) != definition->degree) {
      in.fail(0, detail::concat("expected degree ", *meataxe_degree,
                                ", as in the file before, found ", definition->degree));
    }
    if (meataxe) meataxe_degree = definition->degree;
    if (&path == &paths.front()) joined.metric = definition->metric;
    if (definition->metric != joined.metric) in.fail(0, "the metric differs from the first file's");
    joined.degree = std::max(joined.degree, definition->degree);
    detail::check_storage(joined.moves.size() + definition->moves.size(), joined.degree);
    for (std::size_t i = 0; i < definition->moves.size(); ++i) {
      Move& move = joined.moves.emplace_back(definition->moves[i]);
      if (move.name == detail::concat('g', i + 1)) move.name.clear();
    }
    for (const std::string& note : part.notes())
      joined.notes.push_back(detail::concat(path, ": ", note));
  }
  return detail::make_puzzle(std::move(joined));
}

std::vector<Position> load_positions(const Puzzle& puzzle, const std::string& path) {
  detail::Scanner in{detail::read_text_file(path), path == "-" ? "stdin" : path};
  detail::blank_fence(in);
  return detail::read_positions_file(in, puzzle);
}

}  // namespace libgroup
