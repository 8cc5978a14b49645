#include "formats/programs/evaluator.hpp"

#include <utility>

#include "formats/programs/statement.hpp"
#include "perm/perm.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::programs {

using Type = Value::Type;

void Evaluator::charge(std::size_t bytes, std::size_t start) {
  constexpr std::size_t limit = std::size_t{1} << 29;
  bytes_ += std::min(bytes, limit + 1);
  if (bytes_ <= limit) return;
  in_.refuse(start, "the values in this file take more than the limit of " + format_bytes(limit));
}

Value Evaluator::make(Value::Element element, std::size_t start) {
  Value value{.type = Type::permutation,
              .element = std::make_shared<Value::Element>(std::move(element))};
  charge(value.degree() * sizeof(Point) + sizeof(Value), start);
  return value;
}

Value Evaluator::group_of(std::vector<Value> generators, std::size_t start) {
  charge(generators.size() * sizeof(Value), start);
  for (const Value& generator : generators) {
    if (generator.type != Type::permutation) in_.fail(start, "a generator is not a permutation");
  }
  return Value::collection(Type::group, std::move(generators));
}

std::optional<Value> Evaluator::as_generators(const Value& value, std::size_t /*start*/) {
  if (value.is_list_of(Type::permutation)) return value;
  return std::nullopt;
}

const Permutation& Evaluator::permutation(const Value& value, std::size_t start) const {
  if (value.type != Type::permutation) in_.fail(start, "expected a permutation");
  return value.permutation();
}

std::int64_t Evaluator::integer(const Value& value, std::size_t start) const {
  if (value.type != Type::integer) in_.fail(start, "expected a whole number");
  return value.integer;
}

const puzzle::matrix::FiniteField& Evaluator::field(std::int64_t size, std::size_t start) {
  if (const auto found = fields_.find(size); found != fields_.end()) return found->second;
  if (size < 2) in_.fail(start, "a field has at least 2 elements");
  return *in_.blame(start, [&] {
    check_degree(size);
    charge(static_cast<std::size_t>(size) * 64, start);
    return &fields_.emplace(size, puzzle::matrix::FiniteField::conway(static_cast<Point>(size)))
                .first->second;
  });
}

Value Evaluator::expression(std::size_t depth) {
  in_.check_nesting(depth);
  in_.skip_space();
  const std::size_t start = in_.offset();
  Value value = term(depth);
  while (value.type == Type::integer && (in_.peek() == '+' || in_.peek() == '-')) {
    const bool minus = !in_.accept('+') && in_.accept('-');
    in_.skip_space();
    const std::int64_t other = integer(term(depth), start);
    std::int64_t result = 0;
    if (minus ? __builtin_sub_overflow(value.integer, other, &result)
              : __builtin_add_overflow(value.integer, other, &result))
      in_.fail(start, "this number is too large");
    value = {.integer = result};
  }
  return value;
}

Value Evaluator::term(std::size_t depth) {
  const std::size_t start = in_.offset();
  Value value = factor(depth);
  for (in_.skip_space(); in_.peek() == '*' || in_.peek() == '/'; in_.skip_space()) {
    const bool divide = !in_.accept('*') && in_.accept('/');
    in_.skip_space();
    const std::size_t at = in_.offset();
    const Value right = factor(depth);
    if (divide && value.type == Type::integer) {
      const std::int64_t divisor = integer(right, at);
      if (divisor <= 0 || value.integer % divisor != 0) in_.fail(at, "expected a whole quotient");
      value = {.integer = value.integer / divisor};
    } else {
      value = times(value, divide ? make(permutation(right, at).inverse(), at) : right, start);
    }
  }
  return value;
}

// Also a scalar times a number, or times each entry of a matrix.
Value Evaluator::times(const Value& left, const Value& right, std::size_t start) {
  if (left.type == Type::scalar && right.type != Type::scalar) return times(right, left, start);
  if (right.type == Type::scalar && left.type == Type::list) {
    charge(left.items->size() * sizeof(Value), start);
    std::vector<Value> items;
    for (const Value& item : *left.items) items.push_back(times(item, right, start));
    return Value::collection(Type::list, std::move(items));
  }
  if (right.type == Type::scalar) {
    const puzzle::matrix::FiniteField& scalars = field(right.field, start);
    const std::int64_t prime = scalars.prime();
    const std::int64_t other = left.type == Type::scalar && left.field == right.field
                                   ? left.integer
                                   : (integer(left, start) % prime + prime) % prime;
    return {Type::scalar, right.field,
            scalars.multiply(static_cast<Point>(other), static_cast<Point>(right.integer))};
  }
  if (left.type != Type::integer)
    return make(permutation(left, start) * permutation(right, start), start);
  std::int64_t result = 0;
  if (__builtin_mul_overflow(left.integer, integer(right, start), &result))
    in_.fail(start, "this number is too large");
  return {.integer = result};
}

Value Evaluator::factor(std::size_t depth) {
  const std::size_t start = in_.offset();
  if (in_.accept('-')) {
    in_.check_nesting(depth);
    in_.skip_space();
    return times({.integer = -1}, factor(depth + 1), start);
  }
  Value base = primary(depth);
  in_.skip_space();
  if (!in_.accept('^') && !in_.accept("**")) return base;
  in_.skip_space();
  const std::size_t at = in_.offset();
  const Value exponent = in_.peek() == '-' ? factor(depth + 1) : primary(depth);
  if (base.type == Type::scalar && base.integer != 0) {
    const puzzle::matrix::FiniteField& scalars = field(base.field, start);
    const std::int64_t units = base.field - 1;
    const auto turns = static_cast<std::uint64_t>(integer(exponent, at) % units + units);
    return {Type::scalar, base.field,
            scalars.power(scalars.log(static_cast<Point>(base.integer)) * turns)};
  }
  if (base.type == Type::integer) {
    if (integer(exponent, at) < 0 || exponent.integer > 62)
      in_.fail(at, "this power is too large, or no whole number");
    Value result{.integer = 1};
    for (std::int64_t i = 0; i < exponent.integer; ++i) result = times(result, base, start);
    return result;
  }
  const Permutation& raised = permutation(base, start);
  if (exponent.type == Type::integer) return make(raised.power(exponent.integer), start);
  return make(conjugate(raised, permutation(exponent, at)), start);
}

Value Evaluator::primary(std::size_t depth) {
  const std::size_t start = in_.offset();
  if (is_digit(in_.peek())) return {.integer = in_.exponent()};
  if (in_.accept('(')) {
    // Cycles, unless the brackets hold a lone number, or something to work out.
    const std::string_view ahead = in_.rest().substr(0, 200);
    const std::string_view inside = trim(ahead.substr(0, ahead.find_first_of(")#;")));
    const bool is_cycle =
        inside.find_first_not_of("0123456789,. \t\n") == std::string_view::npos &&
        (inside.empty() ? trim(ahead).starts_with(')') : !std::ranges::all_of(inside, is_digit));
    in_.seek(is_cycle ? start : start + 1);
    return is_cycle ? cycles(notation::LineEnds::skip, 1) : bracket(depth);
  }
  if (in_.accept('[')) return member(list(']', depth), 1, depth);
  const std::string name = read_identifier(in_);
  if (name.empty()) in_.fail_expected("a permutation, a list or a name");
  in_.skip_space();
  if (in_.peek() == '(' && variables_.contains(name))
    in_.fail(start, "the function " + quote(name) + " is not run");
  return member(in_.accept('(') ? call(name, start, depth) : variable(name, start), 1, depth);
}

Value Evaluator::variable(const std::string& name, std::size_t start) {
  const auto found = variables_.find(name);
  if (found == variables_.end()) in_.fail(start, quote(name) + " has not been defined");
  charge(name.size(), start);
  return found->second.known();
}

// `G.1` and `gens[1]`.
Value Evaluator::member(Value value, std::int64_t first_index, std::size_t depth) {
  while ((in_.peek() == '.' && is_digit(in_.peek(1))) || in_.peek() == '[') {
    const std::size_t start = in_.offset();
    const bool dotted = in_.accept('.');
    if (!dotted) in_.expect('[');
    const std::int64_t index = dotted ? in_.exponent() : integer(expression(depth + 1), start);
    if (!dotted) in_.expect(']');
    if (value.stand_in) in_.fail(start, "the generators of this group are not known");
    if (!value.items || index < first_index ||
        std::cmp_greater_equal(index - first_index, value.items->size()))
      in_.fail(start, concat("there is no element ", index, " here"));
    value = Value{(*value.items)[static_cast<std::size_t>(index - first_index)]};
  }
  return value;
}

Value Evaluator::cycles(notation::LineEnds line_ends, Point first_point) {
  const std::size_t start = in_.offset();
  notation::Cycles written = notation::read_cycles(in_, line_ends, {}, first_point);
  name_point(written.largest);
  return make(std::move(written), start);
}

Value Evaluator::bracket(std::size_t depth) {
  const std::size_t start = in_.offset() - 1;
  std::vector<Value> items = items_until(')', depth);
  if (items.size() == 1) return items.front();
  // Cycles whose points are worked out, as `(1, n)(n - 1, 2)`.
  std::vector<Points> all;
  for (;; items = items_until(')', depth)) {
    Points& cycle = all.emplace_back();
    for (const Value& point : items) {
      in_.blame(start, [&] { check_degree(point.integer); });
      name_point(
          cycle.emplace_back(static_cast<Point>(std::max<std::int64_t>(integer(point, start), 0))));
    }
    in_.skip_space();
    if (!in_.accept('('))
      return make(in_.blame(start, [&] { return Permutation::from_cycles(all); }), start);
  }
}

std::vector<Value> Evaluator::items_until(char closing, std::size_t depth) {
  const std::size_t opening = in_.offset() - 1;
  std::vector<Value> items;
  for (in_.skip_space(); !in_.accept(closing); in_.skip_space()) {
    if (in_.at_end() || in_.peek() == ';') in_.fail(opening, "this bracket is not closed");
    if (!items.empty() && !in_.accept(',')) in_.fail_expected(concat("',' or '", closing, "'"));
    in_.skip_space();
    if (in_.peek() == closing) continue;
    charge(sizeof(Value), opening);
    items.push_back(expression(depth + 1));
    if (closing == ']' && items.size() <= 2 && in_.accept("..")) extend_range(items, depth);
  }
  return items;
}

// `[1..8]`, and with a step `[8,6..2]` or `[8..2 by -2]`.
void Evaluator::extend_range(std::vector<Value>& items, std::size_t depth) {
  const std::size_t start = in_.offset();
  const auto bounded = [&](const Value& value) {
    in_.blame(start, [&] { check_degree(abs(Integer{integer(value, start)})); });
    return value.integer;
  };
  const std::int64_t first = bounded(items.front());
  std::int64_t step = items.size() == 2 ? bounded(items.back()) - first : 1;
  const std::int64_t last = bounded(expression(depth + 1));
  if (in_.accept("by")) step = bounded(expression(depth + 1));
  if (step == 0) in_.fail(start, "the step of a range must not be 0");
  items.clear();
  const std::int64_t count = (last - first) * step < 0 ? 0 : (last - first) / step + 1;
  charge(static_cast<std::size_t>(count) * sizeof(Value), start);
  for (std::int64_t i = 0; i < count; ++i) items.push_back({.integer = first + i * step});
  in_.skip_space();
  if (in_.peek() != ']') in_.fail_expected("']'");
}

Value Evaluator::list(char closing, std::size_t depth) {
  Value value = Value::collection(Type::list, items_until(closing, depth));
  in_.check_nesting(value.depth);
  return value;
}

Value Evaluator::from_images(const Value& images, Point first_point, std::size_t start) {
  if (!images.is_list_of(Type::integer)) in_.fail(start, "expected a list of images");
  charge(images.items->size() * sizeof(Point), start);
  Points points;
  for (const Value& image : *images.items) {
    if (image.integer < first_point ||
        std::cmp_greater_equal(image.integer - first_point, images.items->size()))
      in_.fail(start, concat("the images must be ", first_point, " to ",
                             images.items->size() - 1 + first_point));
    points.push_back(static_cast<Point>(image.integer) + 1 - first_point);
  }
  name_point(static_cast<Point>(points.size()));
  return make(in_.blame(start, [&] { return Permutation::from_images(points); }), start);
}

}  // namespace libgroup::detail::formats::programs
