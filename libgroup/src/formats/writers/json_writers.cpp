// KPuzzle and CayleyPy files. Both count from 0 and are passive.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "formats/json.hpp"
#include "formats/writers/writers.hpp"
#include "notation/alphabet.hpp"
#include "perm/steps.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::writers {
namespace {

using Tree = nlohmann::ordered_json;

Tree json_opening(const Export& puzzle) {
  return {{"format_version", json_format_version}, {"metric", to_string(puzzle.metric)}};
}

std::string json_text(const Tree& root) {
  return root.dump(-1, ' ', true, Tree::error_handler_t::replace) + '\n';
}

// An ordered object looks through all its keys at each insertion, and ours are known to differ. As
// it grows it would copy its values, since its keys cannot move.
void add_member(Tree& object, const std::string& key, Tree value) {
  if (object.is_null()) object = Tree::object();
  auto& members = object.get_ref<Tree::object_t&>();
  if (members.size() == members.capacity()) {
    Tree::object_t larger;
    larger.reserve(2 * members.size() + 8);
    for (auto& [name, member] : members) larger.emplace_back(name, std::move(member));
    members.swap(larger);
  }
  members.emplace_back(key, std::move(value));
}

Tree kpuzzle_pattern(const puzzle::permutation::PieceSet& set) {
  std::map<Point, Point> numbers;
  std::vector<Point> labels;
  std::vector<Point> twists;
  std::vector<Point> periods;
  for (const puzzle::permutation::Piece& piece : set.solved) {
    labels.push_back(numbers.emplace(piece.label, numbers.size()).first->second);
    twists.push_back(piece.twist % piece.period);
    periods.push_back(piece.period % set.orientations);
  }
  Tree pattern;
  add_member(pattern, "pieces", labels);
  add_member(pattern, "orientation", twists);
  if (periods != std::vector<Point>(set.size)) pattern["orientationMod"] = periods;
  return pattern;
}

// For cubing.js a move is letters and `_`, perhaps after a layer, as in `3Rw`. A digit after those
// is an amount.
bool suits_cubing(std::string_view name) {
  const std::size_t letters = name.find_first_not_of("0123456789");
  return letters < name.size() && name.front() != '0' &&
         std::ranges::all_of(name.substr(letters), [](char c) { return is_letter(c) || c == '_'; });
}

void rename_for_cubing(std::vector<Move>& moves, std::vector<std::string>& notes) {
  std::set<std::string> taken;
  for (const Move& move : moves) taken.insert(move.name);
  constexpr std::size_t most_shown = 8;
  std::size_t count = 0;
  std::string shown;
  for (Move& move : moves) {
    if (suits_cubing(move.name)) continue;
    std::string name = move.name;
    for (char& c : name) {
      if (!is_letter(c)) c = is_digit(c) ? "ZABCDEFGHI"[c - '0'] : '_';
    }
    while (!taken.insert(name).second) name += '_';
    if (++count <= most_shown)
      shown += concat(count > 1 ? ", " : "", quote(move.name), " is ", quote(name));
    move.name = std::move(name);
  }
  if (count == 0) return;
  notes.push_back("cubing.js takes only letters and _ as names, so " + shown +
                  (count > most_shown ? ", and so on" : ""));
}

}  // namespace

Conversion write_kpuzzle(Export puzzle) {
  Conversion result;
  rename_for_cubing(puzzle.moves, result.notes);
  if (puzzle.metric == Metric::given)
    result.notes.emplace_back("cubing.js has no directed metric: it adds the inverses");
  puzzle::permutation::PieceSets points;
  if (puzzle.pieces == nullptr) add_point_set(points, "POINTS", puzzle, identity(puzzle.degree));
  const puzzle::permutation::PieceSets& sets = puzzle.pieces != nullptr ? *puzzle.pieces : points;

  Tree root = json_opening(puzzle);
  root["name"] = "puzzle";
  root["rotations"] = Tree::array();  // It keeps a move named `x` a generator.
  for (const puzzle::permutation::PieceSet& set : sets.sets()) {
    root["orbits"].push_back(
        {{"orbitName", set.name}, {"numPieces", set.size}, {"numOrientations", set.orientations}});
    add_member(root["defaultPattern"], set.name, kpuzzle_pattern(set));
  }
  for (const Move& move : puzzle.moves) {
    Tree changes;
    for (const puzzle::permutation::PieceSet& set : sets.sets()) {
      const puzzle::permutation::SetMove change =
          puzzle::permutation::move_on(set, move.permutation);
      add_member(changes, set.name,
                 {{"permutation", change.from}, {"orientationDelta", change.twist}});
    }
    add_member(root["moves"], move.name, std::move(changes));
  }
  result.text = json_text(root);
  return result;
}

// CayleyPy takes its generators as the steps, so the metric's other steps follow the moves.
Conversion write_cayleypy(const Export& puzzle) {
  Conversion result;
  std::vector<std::string> names;
  std::vector<Perm> perms;
  for (const Move& move : puzzle.moves) {
    names.push_back(move.name);
    perms.push_back(to_perm(move.permutation, puzzle.degree));
  }
  const Steps steps = make_steps(perms, puzzle.metric);
  const notation::Alphabet alphabet{names};
  const std::set<Perm> given(perms.begin(), perms.end());
  std::set<std::string> taken(names.begin(), names.end());
  for (std::size_t i = 0; i < steps.perms.size(); ++i) {
    if (given.contains(steps.perms[i])) continue;
    perms.push_back(steps.perms[i]);
    for (names.push_back(alphabet.format(steps.syllables[i])); !taken.insert(names.back()).second;)
      names.back() += '_';
  }
  if (perms.size() > puzzle.moves.size()) {
    result.notes.push_back(concat("CayleyPy adds no inverses or powers, so all the steps of ",
                                  to_string(puzzle.metric), " are written as generators"));
  }
  if (steps.directed && !puzzle.colours.empty()) {
    result.notes.emplace_back(
        "CayleyPy counts the steps from the central state and libgroup those to it; in a directed "
        "graph with colours, the counts may differ");
  }

  Tree root = json_opening(puzzle);
  root["images"] = "passive";
  root["generator_names"] = names;
  root["generators"] = Tree::array();
  for (const Perm& perm : perms) root["generators"].push_back(inverse(perm));
  root["central_state"] = puzzle.colours.empty() ? identity(puzzle.degree) : puzzle.colours;
  result.text = json_text(root);
  return result;
}

}  // namespace libgroup::detail::formats::writers
