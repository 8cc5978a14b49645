// Evaluates expressions in integers, permutations, lists and groups, as GAP writes them. The other
// languages differ in their primaries and their functions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/programs/value.hpp"
#include "notation/scanner.hpp"
#include "puzzle/matrix/finite_field.hpp"
#include "support/interface.hpp"

namespace libgroup::detail::formats::programs {

using Variables = std::map<std::string, Value, std::less<>>;

/// Functions here throw InputError, with the place, for all that they do not understand.
class Evaluator : public Interface {
 public:
  explicit Evaluator(notation::Scanner& in) : in_(in) {}

  Value expression(std::size_t depth = 0);

  /// Whether a function is one of the language's that make a group from what they are given.
  [[nodiscard]] virtual bool makes_group(std::string_view function) const = 0;

  /// The generators that a value stands for, if it is a list of them.
  virtual std::optional<Value> as_generators(const Value& value, std::size_t start);

  Variables& variables() { return variables_; }

  /// Null if there is no such variable.
  [[nodiscard]] const Value* find(std::string_view name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? nullptr : &found->second;
  }

  /// The largest point named so far.
  [[nodiscard]] Point largest() const { return largest_; }

  /// Every value made counts, kept or not, which bounds time as well as memory.
  void charge(std::size_t bytes, std::size_t start);

  Value make(Value::Element element, std::size_t start);
  Value group_of(std::vector<Value> generators, std::size_t start);
  [[nodiscard]] notation::Scanner& in() const { return in_; }

 protected:
  virtual Value primary(std::size_t depth);

  /// After the opening bracket.
  virtual Value call(const std::string& function, std::size_t start, std::size_t depth) = 0;

  /// After a '(' that opens no cycle of plain numbers.
  virtual Value bracket(std::size_t depth);

  Value cycles(notation::LineEnds line_ends, Point first_point);
  Value list(char closing, std::size_t depth);
  Value variable(const std::string& name, std::size_t start);
  Value member(Value value, std::int64_t first_index, std::size_t depth);
  std::vector<Value> items_until(char closing, std::size_t depth);
  Value from_images(const Value& images, Point first_point, std::size_t start);
  [[nodiscard]] const Permutation& permutation(const Value& value, std::size_t start) const;
  [[nodiscard]] std::int64_t integer(const Value& value, std::size_t start) const;
  const puzzle::matrix::FiniteField& field(std::int64_t size, std::size_t start);
  void name_point(Point point) { largest_ = std::max(largest_, point); }

 private:
  Value term(std::size_t depth);
  Value factor(std::size_t depth);
  Value times(const Value& left, const Value& right, std::size_t start);
  void extend_range(std::vector<Value>& items, std::size_t depth);

  notation::Scanner& in_;
  Variables variables_;
  std::map<std::int64_t, puzzle::matrix::FiniteField> fields_;
  Point largest_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace libgroup::detail::formats::programs
