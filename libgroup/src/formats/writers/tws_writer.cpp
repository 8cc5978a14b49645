// twsearch keeps a piece in a byte, and gives some names a meaning of their own. So the points may
// have to be dealt into sets by orbit, and moves may have to be renamed.
#include <algorithm>
#include <map>
#include <utility>

#include <libgroup/error.hpp>

#include "chain/orbits.hpp"
#include "formats/writers/writers.hpp"
#include "notation/labels.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::writers {
namespace {

constexpr std::size_t max_tws_pieces = 254;
constexpr std::size_t max_tws_orientations = 127;
constexpr std::size_t max_tws_moves = 63;
constexpr std::size_t max_tws_order = 999999;

bool suits_tws(const puzzle::permutation::PieceSet& set) {
  const bool plain_name =
      !set.name.empty() && is_letter(set.name[0]) && lower_case(set.name) != "end" &&
      std::ranges::all_of(set.name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  return plain_name && set.size <= max_tws_pieces && set.orientations <= max_tws_orientations &&
         std::ranges::all_of(set.solved, [&](const puzzle::permutation::Piece& piece) {
           return piece.period == 1 || piece.period == set.orientations;
         });
}

// A set for each orbit. Renumbers the moves' points to match.
puzzle::permutation::PieceSets sets_by_orbit(Export& puzzle, std::vector<std::string>& notes) {
  std::vector<Perm> moves;
  for (const Move& move : puzzle.moves) moves.push_back(to_perm(move.permutation, puzzle.degree));
  std::vector<chain::Orbit> cells = chain::orbits(moves, identity(puzzle.degree), puzzle.degree);
  puzzle::permutation::PieceSets sets;
  Perm old_points;
  for (chain::Orbit& orbit : cells) {
    if (orbit.size() > max_tws_pieces) {
      throw LimitError(concat("an orbit of ", orbit.size(), " points is over twsearch's limit of ",
                              max_tws_pieces, " pieces in a set"));
    }
    std::ranges::sort(orbit);
    add_point_set(sets, concat("ORBIT", sets.sets().size() + 1), puzzle, orbit);
    old_points.insert(old_points.end(), orbit.begin(), orbit.end());
  }
  if (!is_identity(old_points)) notes.emplace_back("the points are renumbered, orbit by orbit");
  for (std::size_t i = 0; i < moves.size(); ++i) {
    puzzle.moves[i].permutation = to_permutation(conjugate(moves[i], inverse(old_points)));
  }
  return sets;
}

// Whether twsearch would make this name for a power of one of the moves.
bool names_power(std::string_view name, const std::map<std::string, Integer, std::less<>>& orders) {
  const bool primed = name.ends_with('\'');
  if (primed) name.remove_suffix(1);
  for (std::size_t length = name.size(); length > 0 && name.size() - length < 7; --length) {
    const auto found = orders.find(name.substr(0, length));
    const std::size_t power =
        length == name.size() ? 1 : std::stoul(std::string{name.substr(length)});
    if (found != orders.end() &&
        (primed ? found->second > 2 * power : power > 1 && found->second >= 2 * power))
      return true;
    if (!is_digit(name[length - 1])) break;
  }
  return false;
}

void rename_for_tws(std::vector<Move>& moves, std::vector<std::string>& notes) {
  std::map<std::string, Integer, std::less<>> orders;
  for (const Move& move : moves) {
    const Integer& order = orders[move.name] = move.permutation.order();
    if (order <= max_tws_order) continue;
    throw LimitError(concat("move ", quote(move.name), " has order ", format_count(order),
                            ", over twsearch's limit of ", max_tws_order));
  }
  for (Move& move : moves) {
    std::string name = move.name;
    std::ranges::replace_if(
        name,
        [](unsigned char c) { return c <= ' ' || c >= 0x7F || c == '\\' || c == ',' || c == '#'; },
        '_');
    if (name.starts_with("//")) name.insert(0, 1, '_');
    if (puzzle::permutation::names_rotation(name) || names_power(name, orders)) name += '_';
    if (name == move.name) continue;
    while (!orders.emplace(name, move.permutation.order()).second) name += '_';
    notes.push_back("move " + quote(move.name) + " is " + quote(name) + " for twsearch");
    move.name = std::move(name);
  }
}

std::string tws_row(const std::vector<Point>& numbers, Point origin) {
  std::string row = notation::join_numbers(numbers, origin);
  std::ranges::replace(row, ',', ' ');
  return row + '\n';
}

std::string tws_solved(const puzzle::permutation::PieceSet& set) {
  std::map<Point, Point> numbers;
  std::vector<Point> labels;
  std::string twists;
  for (const puzzle::permutation::Piece& piece : set.solved) {
    labels.push_back(numbers.emplace(piece.label, numbers.size()).first->second);
    twists += (piece.period == set.orientations ? std::to_string(piece.twist) : "?") + ' ';
  }
  twists.back() = '\n';
  return set.name + '\n' + tws_row(labels, 1) + (set.orientations > 1 ? twists : "");
}

std::string tws_move(const puzzle::permutation::PieceSet& set, const Permutation& permutation) {
  const puzzle::permutation::SetMove move = puzzle::permutation::move_on(set, permutation);
  std::vector<Point> leaving(set.size);
  for (Point slot = 0; slot < set.size; ++slot) leaving[move.from[slot]] = move.twist[slot];
  const bool twists = std::ranges::max(leaving) > 0;
  if (!twists && is_identity(move.from)) return {};
  return set.name + '\n' + tws_row(move.from, 1) + (twists ? tws_row(leaving, 0) : "");
}

}  // namespace

Conversion write_tws(Export puzzle) {
  Conversion result{concat("# metric: ", to_string(puzzle.metric), "\nName puzzle\n\n")};
  puzzle::permutation::PieceSets sets;
  if (puzzle.pieces != nullptr && std::ranges::all_of(puzzle.pieces->sets(), suits_tws)) {
    sets = *puzzle.pieces;
  } else {
    sets = sets_by_orbit(puzzle, result.notes);
  }
  rename_for_tws(puzzle.moves, result.notes);
  if (puzzle.moves.size() > max_tws_moves) {
    result.notes.push_back(concat("twsearch takes at most ", max_tws_moves,
                                  " moves, and this file has ", puzzle.moves.size()));
  }
  if (puzzle.metric == Metric::qtm)
    result.notes.emplace_back("for the qtm metric, run twsearch with -q");
  if (puzzle.metric == Metric::given)
    result.notes.emplace_back("twsearch has no directed metric: it adds the inverses");

  std::string& text = result.text;
  for (const puzzle::permutation::PieceSet& set : sets.sets())
    text += concat("Set ", set.name, ' ', set.size, ' ', set.orientations, '\n');
  text += "\nSolved\n";
  for (const puzzle::permutation::PieceSet& set : sets.sets()) text += tws_solved(set);
  text += "End\n";
  for (const Move& move : puzzle.moves) {
    text += "\nMove " + move.name + '\n';
    for (const puzzle::permutation::PieceSet& set : sets.sets())
      text += tws_move(set, move.permutation);
    text += "End\n";
  }
  return result;
}

}  // namespace libgroup::detail::formats::writers
