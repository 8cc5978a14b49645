// Makes puzzles from a program's own data.
#include <utility>

#include <libgroup/puzzle.hpp>

#include "puzzle/permutation/permutation_puzzle.hpp"
#include "puzzle/sliding/sliding.hpp"

namespace libgroup {
namespace {

std::vector<Move> unnamed(const std::vector<Permutation>& generators) {
  std::vector<Move> moves;
  moves.reserve(generators.size());
  for (const Permutation& generator : generators) moves.push_back({{}, generator});
  return moves;
}

}  // namespace

Puzzle::Puzzle(std::vector<Move> moves, Metric metric)
    : Puzzle(
          detail::puzzle::permutation::make_puzzle({.moves = std::move(moves), .metric = metric})) {
}

Puzzle::Puzzle(const std::vector<Permutation>& generators, Metric metric)
    : Puzzle(unnamed(generators), metric) {}

Puzzle make_board(const Edges& edges) { return detail::puzzle::sliding::sliding_on_edges(edges); }

}  // namespace libgroup
