// The colours of a puzzle's points, between the user's labels and numbers.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "notation/scanner.hpp"
#include "space/space.hpp"

namespace libgroup::detail::puzzle::permutation {

/// Reads the rest of the text as a label for each of at least `degree` points.
std::vector<std::string> read_colours(notation::Scanner& in, std::size_t degree);

class Palette {
 public:
  /// Numbers the colours from 0, in order of their first points.
  explicit Palette(const std::vector<std::string>& colours);

  [[nodiscard]] const space::StateVector& solved() const { return solved_; }

  /// Reads a label for each point, and requires as many of each colour as the puzzle has.
  [[nodiscard]] space::StateVector read(notation::Scanner& in) const;

  [[nodiscard]] const std::string& name(Point colour) const { return names_.at(colour); }
  [[nodiscard]] std::string format(const space::StateVector& position) const;

  // The numbers that a user sees: the labels if all are numbers, and else 1, 2, ...

  [[nodiscard]] std::map<Point, std::string> names_by_number() const;
  [[nodiscard]] Points to_numbers(const space::StateVector& position) const;

  /// Throws InputError unless there are as many of each colour as the puzzle has.
  [[nodiscard]] space::StateVector from_numbers(std::span<const Point> numbers) const;

 private:
  /// Takes one of a colour from those that are `left`. Throws InputError if none is.
  Point take(Point colour, std::vector<std::size_t>& left) const;

  std::vector<std::string> names_;
  std::vector<std::size_t> counts_;
  Points shown_;
  std::map<Point, Point> by_shown_;
  std::map<std::string, Point, std::less<>> numbers_;
  space::StateVector solved_;
};

}  // namespace libgroup::detail::puzzle::permutation
