#include "puzzle/permutation/piece_sets.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::puzzle::permutation {
namespace {

void check_slots(const PieceSet& set, std::size_t count, std::string_view what) {
  if (count == set.size) return;
  throw InputError(
      concat("expected ", set.size, ' ', what, " for ", quote(set.name), ", found ", count));
}

void check_twist(const PieceSet& set, Point twist) {
  if (twist < set.orientations) return;
  throw InputError(concat("the orientations of ", quote(set.name), " are 0 to ",
                          set.orientations - 1, ", found ", twist));
}

bool all_stickers_differ(const PieceSet& set) {
  std::vector<Point> labels;
  for (const Piece& piece : set.solved) {
    if (piece.period != set.orientations) return false;
    labels.push_back(piece.label);
  }
  std::ranges::sort(labels);
  return std::ranges::adjacent_find(labels) == labels.end();
}

}  // namespace

void PieceSets::add(std::string name, std::uint64_t size, std::uint64_t orientations) {
  constexpr std::size_t max_sets = 65536;
  if (size == 0 || orientations == 0) {
    throw InputError(quote(name) + " needs at least one piece and one orientation");
  }
  check_degree(Integer{size} * orientations + degree_);
  if (sets_.size() == max_sets) throw LimitError(concat("more sets than the limit of ", max_sets));
  if (!index_.emplace(name, sets_.size()).second)
    throw InputError("two sets are named " + quote(name));
  PieceSet set{std::move(name), static_cast<Point>(size), static_cast<Point>(orientations),
               static_cast<Point>(degree_)};
  set.solved.reserve(size);
  for (Point slot = 0; slot < size; ++slot) set.solved.push_back({slot, 0, set.orientations});
  sets_.push_back(std::move(set));
  degree_ += size * orientations;
}

std::optional<std::size_t> PieceSets::find(std::string_view name) const {
  const auto found = index_.find(name);
  if (found == index_.end()) return std::nullopt;
  return found->second;
}

void PieceSets::set_solved(std::size_t index, std::vector<Piece> pieces) {
  PieceSet& set = sets_[index];
  check_slots(set, pieces.size(), "pieces");
  std::map<Point, Point> periods;
  for (Piece& piece : pieces) {
    if (piece.period == 0) piece.period = set.orientations;
    check_twist(set, piece.twist);
    if (set.orientations % piece.period != 0) {
      throw InputError(concat("an orientation of ", quote(set.name), " cannot matter modulo ",
                              piece.period, ", which does not divide ", set.orientations));
    }
    if (periods.emplace(piece.label, piece.period).first->second != piece.period) {
      throw InputError("identical or ignored pieces of " + quote(set.name) +
                       " differ in whether their orientation matters, which is not supported");
    }
  }
  set.solved = std::move(pieces);
}

void PieceSets::ignore(std::size_t index, const std::vector<Point>& places,
                       const std::vector<Point>& twists) {
  PieceSet& set = sets_[index];
  check_slots(set, places.size(), "flags");
  check_slots(set, twists.size(), "flags");
  std::vector<Piece> pieces = set.solved;
  for (Point slot = 0; slot < set.size; ++slot) {
    if (places[slot] == 1) set.ignored.push_back(std::exchange(pieces[slot].label, any_piece));
    if (twists[slot] == 1) pieces[slot].period = 1;
  }
  std::ranges::sort(set.ignored);
  for (const Piece& piece : pieces) {
    if (piece.label != any_piece && std::ranges::binary_search(set.ignored, piece.label)) {
      throw InputError("to ignore only some of the identical pieces of " + quote(set.name) +
                       " is not supported");
    }
  }
  set_solved(index, std::move(pieces));
}

std::vector<std::string> PieceSets::colours() const {
  if (std::ranges::all_of(sets_, all_stickers_differ)) return {};
  std::vector<std::string> result;
  std::size_t used = 0;
  for (const PieceSet& set : sets_) {
    std::map<Point, std::size_t> first_colour;
    for (const Piece& piece : set.solved) {
      const auto [entry, is_new] = first_colour.emplace(piece.label, used + 1);
      if (is_new) used += piece.period;
      for (Point k = 0; k < set.orientations; ++k) {
        result.push_back(
            std::to_string(entry->second + (k + set.orientations - piece.twist) % piece.period));
      }
    }
  }
  return result;
}

void set_images(const PieceSet& set, const SetMove& move, Perm& images) {
  check_slots(set, move.from.size(), "pieces");
  check_slots(set, move.twist.size(), "orientations");
  std::vector<bool> seen(set.size);
  for (Point slot = 0; slot < set.size; ++slot) {
    const Point from = move.from[slot];
    if (from >= set.size || seen[from]) {
      throw NotAPermutation(concat("this is not a permutation of ", quote(set.name), ": entry ",
                                   slot + 1,
                                   from >= set.size ? " is out of range" : " is a repeat"));
    }
    seen[from] = true;
    check_twist(set, move.twist[slot]);
    for (Point k = 0; k < set.orientations; ++k) {
      images[set.point(from, k)] = set.point(slot, k + move.twist[slot]);
    }
  }
}

SetMove move_on(const PieceSet& set, const Permutation& permutation) {
  SetMove move{std::vector<Point>(set.size), std::vector<Point>(set.size)};
  for (Point from = 0; from < set.size; ++from) {
    const Point image = permutation(set.point(from, 0) + 1) - 1 - set.first_point;
    move.from[image / set.orientations] = from;
    move.twist[image / set.orientations] = image % set.orientations;
  }
  return move;
}

SetMove move_to(const PieceSet& set, const std::vector<Piece>& pieces) {
  check_slots(set, pieces.size(), "pieces");
  std::map<Point, std::vector<Point>> homes;
  for (Point slot = set.size; slot-- > 0;) homes[set.solved[slot].label].push_back(slot);
  SetMove move;
  for (const Piece& piece : pieces) {
    check_twist(set, piece.twist);
    std::vector<Point>& left =
        homes[std::ranges::binary_search(set.ignored, piece.label) ? any_piece : piece.label];
    const auto fail = [&](const char* cause) {
      throw InputError(concat("entry ", move.from.size() + 1, " of ", quote(set.name), cause));
    };
    if (left.empty()) fail(" is a piece that the solved position does not have, or has fewer of");
    const Piece& home = set.solved[left.back()];
    if (piece.period != 0 && piece.period != home.period) {
      fail(" ignores an orientation that matters in the solved position, which is not supported");
    }
    move.from.push_back(left.back());
    move.twist.push_back((piece.twist + set.orientations - home.twist) % set.orientations);
    left.pop_back();
  }
  return move;
}

bool names_rotation(std::string_view name) {
  if (name.find_first_of("xyz") == 0) {
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  }
  return name.size() > 1 && name.back() == 'v' &&
         std::all_of(name.begin(), name.end() - 1,
                     [](char c) { return c == '_' || (c >= 'A' && c <= 'Z'); });
}

}  // namespace libgroup::detail::puzzle::permutation
