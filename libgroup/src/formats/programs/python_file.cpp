#include "formats/programs/python_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/lines.hpp"
#include "formats/programs/program.hpp"
#include "formats/programs/standard_groups.hpp"

namespace libgroup::detail::formats::programs {
namespace {

// A tuple of numbers is a cycle, and so is a list of numbers within a permutation's list.
class ScriptEvaluator final : public Evaluator {
 public:
  ScriptEvaluator(notation::Scanner& in, Language language, Point first_point, bool passive)
      : Evaluator(in), language_(language), first_point_(first_point), passive_(passive) {}

  [[nodiscard]] bool makes_group(std::string_view function) const override {
    return function == "PermutationGroup" || names_standard_group(function);
  }

  // Sage writes a generator as the list of its cycles.
  std::optional<Value> as_generators(const Value& value, std::size_t start) override {
    if (value.type != Value::Type::list || value.items->empty()) return std::nullopt;
    const auto is_generator = [](const Value& item) {
      return item.type == Value::Type::permutation || item.is_list_of(Value::Type::permutation);
    };
    if (!std::ranges::all_of(*value.items, is_generator)) return std::nullopt;
    return Value::collection(Value::Type::list, elements(*value.items, start));
  }

 private:
  Value primary(std::size_t depth) override {
    in().check_nesting(depth);
    const std::size_t start = in().offset();
    const char c = in().peek();
    if (in().accept('~')) return make(permutation(primary(depth + 1), start).inverse(), start);
    if (in().accept('{'))
      return language_ == Language::mathematica ? list('}', depth) : dictionary(depth);
    if (in().accept('[')) return list(']', depth);
    if (c == '\'' || c == '"') {
      in().accept(c);
      Value value = cycles(notation::LineEnds::stop, first_point_);
      in().expect(c);
      return value;
    }
    if (c == '(' && at_cycle()) return cycles(notation::LineEnds::stop, first_point_);
    if (is_digit(c)) return Evaluator::primary(depth);
    if (in().accept('(')) {
      Value value = expression(depth + 1);
      in().expect(')');
      return value;
    }
    std::string name = read_identifier(in());
    if (name.empty()) in().fail_expected("a permutation, a list or a name");
    // The modules before a function, as in `sympy.combinatorics.Permutation`.
    while (!variables().contains(name) && in().peek() == '.' && is_letter(in().peek(1)) &&
           in().accept('.'))
      name = read_identifier(in());
    if (in().accept(language_ == Language::mathematica ? '[' : '('))
      return call(name, start, depth);
    return member(variable(name, start), 0, depth);
  }

  [[nodiscard]] bool at_cycle() const {
    const std::string_view inside = in().rest().substr(1);
    const std::size_t end = inside.find_first_not_of("0123456789, \t\n");
    return end < inside.size() && inside[end] == ')';
  }

  // Its keys name its values.
  Value dictionary(std::size_t depth) {
    std::vector<Value> items;
    for (in().skip_space(); !in().accept('}'); in().skip_space()) {
      const char mark = in().peek();
      if (!in().accept('"') && !in().accept('\'')) in().fail_expected("a name in quotes");
      const std::string name =
          in().written(in().take_while([&](char c) { return c != mark && c != '\n'; }));
      in().expect(mark);
      in().expect(':');
      charge(sizeof(Value) + name.size(), in().offset());
      items.push_back(expression(depth + 1));
      items.back().name = name;
      in().accept(',');
    }
    return Value::collection(Value::Type::list, std::move(items));
  }

  Value call(const std::string& function, std::size_t start, std::size_t depth) override {
    const bool of_permutation = function == "Permutation" || function == "Cycle" ||
                                function == "Cycles" || function == "PermutationGroupElement" ||
                                function == "PermutationCycles";
    if (of_permutation && language_ == Language::python) {
      in().seek(in().offset() - 1);
      if (at_cycle()) return cycles(notation::LineEnds::stop, first_point_);
      in().accept('(');
    }
    const auto parent = variables().find(function);  // Sage's `G("(1,2)")`
    const bool casts = parent != variables().end() && parent->second.type == Value::Type::group;
    if (!of_permutation && !casts && !makes_group(function) && function != "PermutationProduct" &&
        function != "InversePermutation")
      in().fail(start, "the function " + quote(function) + " is not understood");
    const std::vector<Value> arguments =
        of_permutation && language_ == Language::python
            ? with_size(depth)
            : items_until(language_ == Language::mathematica ? ']' : ')', depth);
    if (names_standard_group(function))
      return standard_group(*this, language_, function, arguments, start);
    if (function == "PermutationGroup") {
      const bool listed = arguments.size() == 1 && arguments[0].type == Value::Type::list;
      return group_of(elements(listed ? *arguments[0].items : arguments, start), start);
    }
    if (function == "PermutationProduct") {
      Value product = make(Permutation{}, start);
      for (const Value& factor : elements(arguments, start))
        product = make(product.permutation() * factor.permutation(), start);
      return product;
    }
    if (arguments.size() != 1) in().fail(start, function + " is understood with one argument");
    if (function == "Permutation" && first_point_ == 0 &&
        arguments.front().type == Value::Type::permutation)
      in().fail(
          start,
          "a tuple here could be a cycle or the images: write a list, or the cycle's points alone");
    Value value = element(arguments.front(), start);
    return function == "InversePermutation" ? make(value.permutation().inverse(), start) : value;
  }

  // The arguments of SymPy's `Permutation`, whose `size` only adds fixed points.
  std::vector<Value> with_size(std::size_t depth) {
    std::vector<Value> arguments;
    for (in().skip_space(); !in().accept(')'); in().skip_space()) {
      const std::size_t start = in().offset();
      if (in().accept("size")) {
        in().expect('=');
        const std::int64_t size = integer(expression(depth + 1), start);
        in().blame(start, [&] { check_degree(size); });
        name_point(static_cast<Point>(std::max<std::int64_t>(size, 0)));
      } else {
        charge(sizeof(Value), start);
        arguments.push_back(expression(depth + 1));
      }
      if (!in().accept(',') && in().peek() != ')') in().fail_expected("',' or ')'");
    }
    if (arguments.empty() || arguments.front().type != Value::Type::integer) return arguments;
    return {Value::collection(Value::Type::list,
                              {Value::collection(Value::Type::list, std::move(arguments))})};
  }

  std::vector<Value> elements(const std::vector<Value>& values, std::size_t start) {
    std::vector<Value> result;
    for (const Value& value : values) {
      result.push_back(element(value, start));
      result.back().name = value.name;
    }
    return result;
  }

  // From a permutation, a list of images, or a list of disjoint cycles.
  Value element(const Value& value, std::size_t start) {
    if (value.type == Value::Type::permutation) return value;
    if (value.is_list_of(Value::Type::integer)) {
      const Value images = from_images(value, first_point_, start);
      return passive_ ? make(images.permutation().inverse(), start) : images;
    }
    if (value.type != Value::Type::list) in().fail(start, "expected a permutation");
    std::vector<Points> all;
    for (const Value& cycle : *value.items) {
      if (cycle.type == Value::Type::permutation) {
        add_cycles(cycle, all, start);
        continue;
      }
      if (!cycle.is_list_of(Value::Type::integer)) in().fail(start, "expected a list of cycles");
      charge(cycle.items->size() * sizeof(Point), start);
      Points& points = all.emplace_back();
      for (const Value& point : *cycle.items) {
        if (point.integer < first_point_)
          in().fail(start, concat("points count from ", first_point_));
        in().blame(start, [&] { check_degree(Integer{point.integer} + 1 - first_point_); });
        name_point(points.emplace_back(static_cast<Point>(point.integer) + 1 - first_point_));
      }
    }
    return make(in().blame(start, [&] { return Permutation::from_cycles(all); }), start);
  }

  void add_cycles(const Value& value, std::vector<Points>& all, std::size_t start) {
    charge(value.degree() * sizeof(Point), start);
    for (Points& cycle : value.permutation().cycles()) all.push_back(std::move(cycle));
  }

  Language language_;
  Point first_point_;
  bool passive_;
};

// Where a session has prompts, they are blanked, and so is what it printed.
void blank_prompts(notation::Scanner& in, Language language) {
  const auto take_prompt = [&] {
    if (language == Language::python) {
      return std::ranges::any_of(std::array{">>>", "...", "sage:"},
                                 [&](const char* prompt) { return in.accept(prompt); });
    }
    const std::size_t start = in.offset();
    if (in.accept("In[") && !in.take_while(is_digit).empty() && in.accept("]:=")) return true;
    in.seek(start);
    return false;
  };
  std::vector<std::pair<std::size_t, std::size_t>> unprompted;
  bool prompts = false;
  while (!in.at_end()) {
    in.take_while([](char c) { return c == ' ' || c == '\t'; });
    const std::size_t start = in.offset();
    const bool prompted = take_prompt();
    in.take_while([](char c) { return c == '.' || c == ':'; });
    // A semicolon keeps what follows from looking indented.
    if (prompted) in.blank(start, in.since(start).starts_with('.') ? ' ' : ';');
    prompts = prompts || prompted;
    const std::string_view line = in.take_while([](char c) { return c != '\n'; });
    if (!prompted && (language == Language::python || line.starts_with("Out[")))
      unprompted.emplace_back(start, in.offset());
    in.accept('\n');
  }
  for (const auto& [start, end] : unprompted) {
    in.seek(end);
    if (prompts) in.blank(start);
  }
  in.seek(0);
}

// SymPy's points count from 0, and Sage's from 1.
bool counts_from_zero(std::string_view text) {
  if (contains(text, "sympy") || contains(text, "Permutation([[")) return true;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const bool opens = std::string_view{"([, "}.find(text[at - 1]) != std::string_view::npos;
    if (text[at] == '0' && opens &&
        std::string_view{", )"}.find(text[at + 1]) != std::string_view::npos)
      return true;
    if (text[at] == '0' && text[at + 1] == ']' && text[at - 1] != '[' && opens) return true;
    if (is_digit(text[at]) && text.substr(0, at).ends_with("Permutation(")) return true;
  }
  return false;
}

Puzzle read_script(notation::Scanner& in, Language language, const LoadOptions& options) {
  blank_prompts(in, language);
  constexpr std::string_view printed = "Permutation Group with generators";
  if (const std::size_t at = in.rest().find(printed); at != std::string_view::npos) {
    in.seek(at + printed.size());
    in.blank(at, ';');
    in.seek(0);
  }
  const Point first_point = options.first_point.value_or(
      language == Language::python && counts_from_zero(in.rest()) ? 0 : 1);
  ScriptEvaluator evaluator{in, language, first_point, options.images == Images::passive};
  puzzle::permutation::Definition definition = read_program(evaluator, language, options.group);
  if (first_point == 0 && !options.first_point)
    definition.notes.emplace_back(notation::from_zero_note);
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace

Puzzle read_python_file(notation::Scanner& in, const LoadOptions& options) {
  return read_script(in, Language::python, options);
}

Puzzle read_mathematica_file(notation::Scanner& in, const LoadOptions& options) {
  return read_script(in, Language::mathematica, options);
}

}  // namespace libgroup::detail::formats::programs
