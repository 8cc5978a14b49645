// What an expression in a GAP, Magma, Python or Mathematica file is worth.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "notation/cycles.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::programs {

/// Of a group whose points and generators are our own choice, and not the file's.
struct StandIn {
  std::string note;
  std::shared_ptr<const puzzle::permutation::PositionNotation> notation{};
};

/// Cheap to copy: copies share their contents.
struct Value {
  /// An `unknown_group` is unknown too, but by its making it is a group.
  enum class Type { integer, scalar, permutation, list, group, unknown, unknown_group };
  using Element = std::variant<notation::Cycles, Permutation>;

  Type type = Type::integer;
  Point field = 0;           ///< The size of a scalar's field.
  std::int64_t integer = 0;  ///< Or a scalar, or a group's degree where the file gives one.
  std::shared_ptr<Element> element{};
  /// Of a list; a group's generators; the lists that an unknown value may be or hold.
  std::shared_ptr<const std::vector<Value>> items{};
  std::shared_ptr<const StandIn> stand_in{};
  std::exception_ptr failure{};  ///< Why it is unknown.
  std::string name{};            ///< Of the variable that it came from.
  std::size_t depth = 0;         ///< Of lists within lists.

  static Value collection(Type type, std::vector<Value> items);

  [[nodiscard]] bool is_list_of(Type item_type) const;
  [[nodiscard]] bool may_be_group() const {
    return type == Type::group || type == Type::unknown_group;
  }

  /// Throws the failure of an unknown value.
  [[nodiscard]] const Value& known() const;

  /// These two require a permutation. The first lays out its cycles.
  [[nodiscard]] const Permutation& permutation() const;
  [[nodiscard]] std::size_t degree() const;
};

/// A move takes its variable's name, less cubing.js's prefix `M_`, unless an earlier one has it.
std::vector<Move> named_moves(const std::vector<Value>& generators);

}  // namespace libgroup::detail::formats::programs
