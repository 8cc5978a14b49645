// Evaluates GAP's expressions in integers, permutations, lists and groups. Magma's differ only in
// their primaries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <libgroup/puzzle.hpp>

#include "notation/cycles.hpp"
#include "notation/scanner.hpp"
#include "support/interface.hpp"

namespace libgroup::detail::formats::programs {

/// Cheap to copy: copies share their contents.
struct GapValue {
  enum class Type { integer, permutation, list, group };

  Type type = Type::integer;
  std::int64_t integer = 0;
  std::shared_ptr<std::variant<notation::Cycles, Permutation>> element{};
  std::shared_ptr<const std::vector<GapValue>> items{};  ///< Of a list; a group's generators.
  std::string name{};                                    ///< Of the variable that it came from.
  std::size_t depth = 0;                                 ///< Of lists within lists.

  /// These two require a permutation. The first lays out its cycles.
  [[nodiscard]] const Permutation& permutation() const;
  [[nodiscard]] std::size_t degree() const;
};

/// Whether a function makes a group of the generators that it is given.
bool makes_group(std::string_view function);

/// A move takes its variable's name, less cubing.js's prefix `M_`, unless an earlier one has it.
std::vector<Move> named_moves(const std::vector<GapValue>& generators);

class GapEvaluator : public Interface {
 public:
  explicit GapEvaluator(notation::Scanner& in) : in_(in) {}

  /// Empty if there is none here. After a backslash, any character is part of it.
  std::string identifier();

  GapValue expression(std::size_t depth = 0);

  std::map<std::string, GapValue, std::less<>>& variables() { return variables_; }

  /// The largest point named so far.
  [[nodiscard]] Point largest() const { return largest_; }

 protected:
  virtual GapValue primary(std::size_t depth);
  GapValue from_images(const GapValue& images, std::size_t start);
  GapValue make(std::variant<notation::Cycles, Permutation> element, std::size_t start);
  void charge(std::size_t bytes, std::size_t start);
  [[nodiscard]] const Permutation& permutation(const GapValue& value, std::size_t start) const;

 private:
  GapValue factor(std::size_t depth);
  GapValue bracket(std::size_t depth);
  GapValue list(std::size_t depth);
  GapValue member(GapValue value, std::size_t depth);
  GapValue call(std::string_view function, std::size_t start, std::size_t depth);
  GapValue group(const std::vector<GapValue>& arguments, std::size_t start);
  std::vector<GapValue> items_until(char closing, std::size_t depth);
  void extend_range(std::vector<GapValue>& items, std::size_t depth);

  notation::Scanner& in_;
  std::map<std::string, GapValue, std::less<>> variables_;
  Point largest_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace libgroup::detail::formats::programs
