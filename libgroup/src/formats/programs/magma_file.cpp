#include "formats/programs/magma_file.hpp"

#include <utility>

#include "formats/lines.hpp"
#include "formats/programs/program.hpp"
#include "formats/programs/standard_groups.hpp"
#include "formats/programs/transcript.hpp"

namespace libgroup::detail::formats::programs {
namespace {

// Products, powers, cycles and lists are GAP's. Every group has a degree.
class MagmaEvaluator final : public Evaluator {
 public:
  explicit MagmaEvaluator(notation::Scanner& in) : Evaluator(in) {}

  [[nodiscard]] bool makes_group(std::string_view function) const override {
    return function == "PermutationGroup" || function == "sub" || function == "Id" ||
           names_standard_group(function);
  }

 private:
  Value primary(std::size_t depth) override {
    in().check_nesting(depth);
    const std::size_t start = in().offset();
    in().accept('\\');
    Value value = operand(depth);
    in().skip_space();
    if (!in().accept('!')) return value;
    in().skip_space();
    const Value cast = primary(depth + 1);
    if (cast.type == Value::Type::integer && cast.integer == 1) return make(Permutation{}, start);
    return element(cast, degree_of(value, start), start);
  }

  Value operand(std::size_t depth) {
    const std::size_t start = in().offset();
    if (in().accept('{')) return list('}', depth);
    const std::string word = read_identifier(in());
    in().skip_space();
    if ((word == "PermutationGroup" || word == "sub") && in().accept('<'))
      return constructor(start, depth);
    if (!word.empty() && in().peek() == '<') not_understood(word, start);
    in().seek(start);
    return Evaluator::primary(depth);
  }

  // `(a, b)` is a commutator, and `(a, b, c)` is `((a, b), c)`.
  Value bracket(std::size_t depth) override {
    const std::size_t start = in().offset();
    const std::vector<Value> parts = items_until(')', depth);
    if (parts.empty()) in().fail(start, "expected an expression");
    Value value = parts.front();
    for (std::size_t i = 1; i < parts.size(); ++i)
      value = make(commutator(permutation(value, start), permutation(parts[i], start)), start);
    return value;
  }

  [[noreturn]] void not_understood(const std::string& function, std::size_t start) const {
    in().fail(start, "the Magma function " + quote(function) +
                         " is not understood; in Magma, print the group with 'G : Magma;'");
  }

  Value call(const std::string& function, std::size_t start, std::size_t depth) override {
    const bool identity = function == "Id" || function == "Identity";
    if (!identity && function != "Inverse" && !names_standard_group(function))
      not_understood(function, start);
    const std::vector<Value> arguments = items_until(')', depth);
    if (names_standard_group(function))
      return standard_group(*this, Language::magma, function, arguments, start);
    if (arguments.size() != 1) in().fail(start, function + " takes one argument");
    return make(identity ? Permutation{} : permutation(arguments.front(), start).inverse(), start);
  }

  [[nodiscard]] std::int64_t degree_of(const Value& value, std::size_t start) const {
    if (value.integer < 1) in().fail(start, "expected a degree or a permutation group");
    in().blame(start, [&] { check_degree(value.integer); });
    return value.integer;
  }

  Value element(const Value& value, std::int64_t degree, std::size_t start) {
    const bool listed = value.type == Value::Type::list;
    if (listed && std::cmp_not_equal(value.items->size(), degree))
      in().fail(start, concat("expected ", degree, " images, found ", value.items->size()));
    Value result = listed ? from_images(value, 1, start) : value;
    if (result.type != Value::Type::permutation) in().fail(start, "expected a permutation");
    const std::size_t moved = result.degree();
    if (std::cmp_greater(moved, degree))
      in().fail(start, concat("point ", moved, " is moved, but the degree is ", degree));
    return result;
  }

  Value constructor(std::size_t start, std::size_t depth) {
    const std::int64_t degree = degree_of(expression(depth + 1), start);
    in().expect('|');
    std::vector<Value> generators;
    for (in().skip_space(); in().peek() != '>' && in().peek() != ':'; in().skip_space()) {
      if (!generators.empty()) in().expect(',');
      in().skip_space();
      const std::size_t at = in().offset();
      const Value item = expression(depth + 1);
      if (item.stand_in) in().fail(at, "the generators of this group are not known");
      // A sequence of numbers is one generator. Any other, or a group, gives its members.
      const bool several =
          item.items && (item.items->empty() || item.items->front().type != Value::Type::integer);
      for (const Value& each : several ? *item.items : std::vector{item}) {
        charge(sizeof(Value), at);
        generators.push_back(element(each, degree, at));
      }
    }
    // Parameters, such as `Order := 60`, only assert what we compute.
    in().take_while([](char c) { return c != '>' && c != ';'; });
    in().expect('>');
    Value group = group_of(std::move(generators), start);
    group.integer = degree;
    return group;
  }
};

}  // namespace

Puzzle read_magma_file(notation::Scanner& in, const LoadOptions& options) {
  if (any_line(
          in, [](std::string_view line) { return line.starts_with("> ") && contains(line, ":="); }))
    blank_transcript(in, ">");
  MagmaEvaluator evaluator{in};
  return puzzle::permutation::make_puzzle(read_program(evaluator, Language::magma, options.group));
}

}  // namespace libgroup::detail::formats::programs
