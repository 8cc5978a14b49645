#include "formats/programs/value.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace libgroup::detail::formats::programs {

Value Value::collection(Type type, std::vector<Value> items) {
  std::size_t depth = 0;
  for (const Value& item : items) depth = std::max(depth, item.depth);
  return {.type = type,
          .items = std::make_shared<const std::vector<Value>>(std::move(items)),
          .depth = depth + 1};
}

bool Value::is_list_of(Type item_type) const {
  return type == Type::list &&
         std::ranges::all_of(*items, [&](const Value& item) { return item.type == item_type; });
}

const Value& Value::known() const {
  if (failure) std::rethrow_exception(failure);
  return *this;
}

const Permutation& Value::permutation() const {
  assert(type == Type::permutation);
  if (const auto* const cycles = std::get_if<notation::Cycles>(element.get()))
    *element = cycles->permutation();
  return std::get<Permutation>(*element);
}

std::size_t Value::degree() const {
  const auto* const cycles = std::get_if<notation::Cycles>(element.get());
  return cycles != nullptr ? cycles->degree : permutation().degree();
}

std::vector<Move> named_moves(const std::vector<Value>& generators) {
  std::vector<Move> moves;
  std::set<std::string> names;
  for (const Value& generator : generators) {
    std::string_view name = generator.name;
    while (name.starts_with("M_") && name.size() > 2) name.remove_prefix(2);
    if (!names.emplace(name).second) name = {};
    moves.push_back({std::string{name}, generator.permutation()});
  }
  // An unnamed generator yields `gn` to one that has that name.
  for (std::size_t i = 0; i < moves.size(); ++i) {
    std::string& name = moves[i].name;
    if (!name.empty()) continue;
    for (name = "g" + std::to_string(i + 1); !names.insert(name).second;) name += '_';
  }
  return moves;
}

}  // namespace libgroup::detail::formats::programs
