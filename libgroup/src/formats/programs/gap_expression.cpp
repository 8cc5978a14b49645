#include "formats/programs/gap_expression.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "perm/perm.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::programs {
namespace {

using Type = GapValue::Type;

GapValue collection(Type type, std::vector<GapValue> items) {
  std::size_t depth = 0;
  for (const GapValue& item : items) depth = std::max(depth, item.depth);
  return {.type = type,
          .items = std::make_shared<const std::vector<GapValue>>(std::move(items)),
          .depth = depth + 1};
}

}  // namespace

const Permutation& GapValue::permutation() const {
  if (const notation::Cycles* const cycles = std::get_if<notation::Cycles>(element.get()))
    *element = cycles->permutation();
  return std::get<Permutation>(*element);
}

std::size_t GapValue::degree() const {
  const notation::Cycles* const cycles = std::get_if<notation::Cycles>(element.get());
  return cycles != nullptr ? cycles->degree : permutation().degree();
}

bool makes_group(std::string_view function) {
  return function == "Group" || function == "GroupWithGenerators" ||
         function == "GroupByGenerators";
}

std::vector<Move> named_moves(const std::vector<GapValue>& generators) {
  std::vector<Move> moves;
  std::set<std::string> names;
  for (const GapValue& generator : generators) {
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

std::string GapEvaluator::identifier() {
  constexpr std::size_t longest = 1023;  // GAP's own limit
  const std::size_t start = in_.offset();
  std::string name;
  if (!is_letter(in_.peek()) && in_.peek() != '_') return name;
  for (;;) {
    name +=
        in_.take_while([](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '@'; });
    if (name.size() > longest)
      in_.refuse(start, concat("this name is longer than the limit of ", longest));
    if (in_.peek() != '\\' || in_.peek(1) == '\0') return name;
    name += in_.peek(1);
    in_.seek(in_.offset() + 2);
  }
}

// Every value made counts, kept or not, which bounds time as well as memory.
void GapEvaluator::charge(std::size_t bytes, std::size_t start) {
  constexpr std::size_t limit = std::size_t{1} << 29;
  bytes_ += bytes;
  if (bytes_ <= limit) return;
  in_.refuse(start, "the values in this file take more than the limit of " + format_bytes(limit));
}

GapValue GapEvaluator::make(std::variant<notation::Cycles, Permutation> element,
                            std::size_t start) {
  GapValue value{.type = Type::permutation,
                 .element = std::make_shared<decltype(element)>(std::move(element))};
  charge(value.degree() * sizeof(Point) + sizeof(GapValue), start);
  return value;
}

const Permutation& GapEvaluator::permutation(const GapValue& value, std::size_t start) const {
  if (value.type != Type::permutation) in_.fail(start, "expected a permutation");
  return value.permutation();
}

GapValue GapEvaluator::expression(std::size_t depth) {
  in_.check_nesting(depth);
  in_.skip_space();
  const std::size_t start = in_.offset();
  GapValue value = factor(depth);
  for (in_.skip_space(); in_.peek() == '*' || in_.peek() == '/'; in_.skip_space()) {
    const bool divide = !in_.accept('*') && in_.accept('/');
    in_.skip_space();
    const std::size_t at = in_.offset();
    const GapValue right = factor(depth);
    const Permutation& other = permutation(right, at);
    const Permutation& left = permutation(value, start);
    value = make(divide ? left * other.inverse() : left * other, start);
  }
  return value;
}

GapValue GapEvaluator::factor(std::size_t depth) {
  const std::size_t start = in_.offset();
  GapValue base = primary(depth);
  in_.skip_space();
  if (!in_.accept('^')) return base;
  in_.skip_space();
  const std::size_t at = in_.offset();
  const GapValue exponent = primary(depth);
  const Permutation& raised = permutation(base, start);
  if (exponent.type == Type::integer) return make(raised.power(exponent.integer), start);
  return make(conjugate(raised, permutation(exponent, at)), start);
}

GapValue GapEvaluator::primary(std::size_t depth) {
  const std::size_t start = in_.offset();
  if (is_digit(in_.peek()) || in_.peek() == '-') return {.integer = in_.exponent()};
  if (in_.peek() == '(') return bracket(depth);
  if (in_.accept('[')) return list(depth);
  const std::string name = identifier();
  if (name.empty()) in_.fail_expected("a permutation, a list or a name");
  in_.skip_space();
  if (in_.accept('(')) return member(call(name, start, depth), depth);
  const auto found = variables_.find(name);
  if (found == variables_.end()) in_.fail(start, quote(name) + " has not been defined");
  charge(name.size(), start);
  return member(found->second, depth);
}

// `G.1` and `gens[1]`.
GapValue GapEvaluator::member(GapValue value, std::size_t depth) {
  while ((in_.peek() == '.' && is_digit(in_.peek(1))) || in_.peek() == '[') {
    const std::size_t start = in_.offset();
    const bool dotted = in_.accept('.');
    if (!dotted) in_.expect('[');
    const std::int64_t index = dotted ? in_.exponent() : expression(depth + 1).integer;
    if (!dotted) in_.expect(']');
    if (!value.items || index < 1 || std::cmp_greater(index, value.items->size())) {
      in_.fail(start, concat("there is no element ", index, " here"));
    }
    value = GapValue{(*value.items)[static_cast<std::size_t>(index - 1)]};
  }
  return value;
}

// Cycles, unless what follows the bracket is not a number, or is a lone number.
GapValue GapEvaluator::bracket(std::size_t depth) {
  const std::size_t start = in_.offset();
  in_.expect('(');
  in_.skip_space();
  const bool numbered = !in_.take_while(is_digit).empty();
  in_.skip_space();
  const bool cycles = numbered != (in_.peek() == ')');
  in_.seek(cycles ? start : start + 1);
  if (cycles) {
    notation::Cycles written = notation::read_cycles(in_, notation::LineEnds::skip);
    largest_ = std::max(largest_, written.largest);
    return make(std::move(written), start);
  }
  GapValue value = expression(depth + 1);
  in_.expect(')');
  return value;
}

std::vector<GapValue> GapEvaluator::items_until(char closing, std::size_t depth) {
  const std::size_t opening = in_.offset() - 1;
  std::vector<GapValue> items;
  for (in_.skip_space(); !in_.accept(closing); in_.skip_space()) {
    if (in_.at_end() || in_.peek() == ';') in_.fail(opening, "this bracket is not closed");
    if (!items.empty() && !in_.accept(',')) in_.fail_expected(concat("',' or '", closing, "'"));
    in_.skip_space();
    if (in_.peek() == closing) continue;
    charge(sizeof(GapValue), opening);
    items.push_back(expression(depth + 1));
    if (closing == ']' && items.size() == 1 && in_.accept("..")) extend_range(items, depth);
  }
  return items;
}

void GapEvaluator::extend_range(std::vector<GapValue>& items, std::size_t depth) {
  const std::size_t start = in_.offset();
  const std::int64_t first = items.front().integer;
  const std::int64_t last = expression(depth + 1).integer;
  if (first < 1 || last < first) in_.fail(start, "expected a range of points, such as [1..8]");
  in_.blame(start, [&] { check_degree(last); });
  charge(static_cast<std::size_t>(last - first) * sizeof(GapValue), start);
  for (std::int64_t point = first + 1; point <= last; ++point) items.push_back({.integer = point});
}

GapValue GapEvaluator::list(std::size_t depth) {
  GapValue value = collection(Type::list, items_until(']', depth));
  in_.check_nesting(value.depth);
  return value;
}

GapValue GapEvaluator::call(std::string_view function, std::size_t start, std::size_t depth) {
  const bool binary = function == "Comm" || function == "Subgroup";
  if (!makes_group(function) && !binary && function != "PermList" && function != "Inverse" &&
      function != "GeneratorsOfGroup") {
    in_.fail(start, "the GAP function " + quote(function) +
                        " is not understood; in GAP, print the group's generators to a file");
  }
  const std::vector<GapValue> arguments = items_until(')', depth);
  if (makes_group(function)) return group(arguments, start);
  if (arguments.size() != (binary ? 2 : 1)) {
    in_.fail(start, concat(function, " takes ", binary ? "two arguments" : "one argument"));
  }
  if (function == "Subgroup" || function == "GeneratorsOfGroup") {
    if (arguments[0].type != Type::group) in_.fail(start, concat(function, " takes a group"));
    if (binary) return group({arguments[1]}, start);
    return {.type = Type::list, .items = arguments[0].items, .depth = 1};
  }
  if (function == "PermList") return from_images(arguments[0], start);
  const Permutation& a = permutation(arguments[0], start);
  if (!binary) return make(a.inverse(), start);
  return make(commutator(a, permutation(arguments[1], start)), start);
}

GapValue GapEvaluator::group(const std::vector<GapValue>& arguments, std::size_t start) {
  // A list may be followed by the identity.
  const bool listed = !arguments.empty() && arguments[0].type == Type::list &&
                      (arguments.size() == 1 ||
                       (arguments.size() == 2 && permutation(arguments[1], start).is_identity()));
  std::vector<GapValue> generators = listed ? *arguments[0].items : arguments;
  charge(generators.size() * sizeof(GapValue), start);
  for (const GapValue& generator : generators) {
    if (generator.type != Type::permutation) in_.fail(start, "a generator is not a permutation");
  }
  return collection(Type::group, std::move(generators));
}

GapValue GapEvaluator::from_images(const GapValue& images, std::size_t start) {
  if (images.type != Type::list) in_.fail(start, "PermList takes a list of images");
  charge(images.items->size() * sizeof(Point), start);
  std::vector<Point> points;
  for (const GapValue& image : *images.items) {
    if (image.type != Type::integer || image.integer < 1 || image.integer > max_degree) {
      in_.fail(start, concat("the images must be 1 to ", images.items->size()));
    }
    points.push_back(static_cast<Point>(image.integer));
  }
  largest_ = std::max(largest_, static_cast<Point>(points.size()));
  return make(in_.blame(start, [&] { return Permutation::from_images(points); }), start);
}

}  // namespace libgroup::detail::formats::programs
