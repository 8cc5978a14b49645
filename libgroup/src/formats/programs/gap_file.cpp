#include "formats/programs/gap_file.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/lines.hpp"
#include "formats/programs/program.hpp"
#include "formats/programs/standard_groups.hpp"
#include "formats/programs/transcript.hpp"
#include "perm/factorisation.hpp"
#include "puzzle/matrix/vector_action.hpp"

namespace libgroup::detail::formats::programs {
namespace {

class GapEvaluator final : public Evaluator {
 public:
  explicit GapEvaluator(notation::Scanner& in) : Evaluator(in) {}

  [[nodiscard]] bool makes_group(std::string_view function) const override {
    return takes_generators(function) || function == "Subgroup" || function == "SubgroupNC" ||
           function == "ClosureGroup" || names_standard_group(function);
  }

 private:
  static constexpr Value::Type scalar = Value::Type::scalar;

  static bool takes_generators(std::string_view function) {
    return function == "Group" || function == "GroupWithGenerators" ||
           function == "GroupByGenerators";
  }

  Value primary(std::size_t depth) override {
    if (in().accept("IsPermGroup")) return Value::collection(Value::Type::list, {});
    return Evaluator::primary(depth);
  }

  Value call(const std::string& function, std::size_t start, std::size_t depth) override {
    static const std::map<std::string_view, std::size_t> arities{
        {"PermList", 1},    {"Inverse", 1},  {"GeneratorsOfGroup", 1},
        {"ShallowCopy", 1}, {"Length", 1},   {"Reversed", 1},
        {"Z", 1},           {"GF", 1},       {"One", 1},
        {"Comm", 2},        {"Subgroup", 2}, {"SubgroupNC", 2},
        {"ClosureGroup", 2}};
    const auto arity = arities.find(function);
    if (arity == arities.end() && !makes_group(function) && function != "Concatenation") {
      in().fail(start, "the GAP function " + quote(function) +
                           " is not understood; in GAP, print the group's generators to a file");
    }
    const std::vector<Value> arguments = items_until(')', depth);
    if (takes_generators(function)) return generated(arguments, start);
    if (names_standard_group(function))
      return standard_group(*this, Language::gap, function, arguments, start);
    if (function == "Concatenation") return concatenation(arguments, start);
    if (arguments.size() != arity->second)
      in().fail(start, concat(function, " is understood with ",
                              arity->second == 1 ? "one argument" : "two arguments"));
    const Value& first = arguments.front();
    if (function == "PermList") return from_images(first, 1, start);
    if (function == "Inverse") return make(permutation(first, start).inverse(), start);
    if (function == "Comm")
      return make(commutator(permutation(first, start), permutation(arguments[1], start)), start);
    // A field is known by its primitive element.
    if (function == "Z" || function == "GF") {
      const puzzle::matrix::FiniteField& scalars = field(integer(first, start), start);
      return {scalar, scalars.size(), scalars.primitive()};
    }
    if (function == "One" && first.type == scalar) return {scalar, first.field, 1};
    if (function == "ShallowCopy" || function == "Length" || function == "Reversed") {
      std::vector<Value> items =
          *concatenation({first, Value::collection(Value::Type::list, {})}, start).items;
      if (function == "Reversed") std::ranges::reverse(items);
      return function == "Length" ? Value{.integer = std::ssize(items)}
                                  : Value::collection(Value::Type::list, std::move(items));
    }
    return of_group(function, arguments, start);
  }

  Value of_group(const std::string& function, const std::vector<Value>& arguments,
                 std::size_t start) {
    const Value& first = arguments.front();
    if (first.type != Value::Type::group) in().fail(start, function + " takes a group");
    if (function.starts_with("Subgroup")) return generated({arguments[1]}, start);
    if (first.stand_in) in().fail(start, "the generators of this group are not known");
    if (function == "One") return make(Permutation{}, start);
    Value generators{.type = Value::Type::list, .items = first.items, .depth = 1};
    if (function == "GeneratorsOfGroup") return generators;
    const Value& more = arguments[1];
    if (more.stand_in) in().fail(start, "the generators of this group are not known");
    return generated(
        {concatenation(
            {generators,
             Value::collection(Value::Type::list, more.items ? *more.items : std::vector{more})},
            start)},
        start);
  }

  Value concatenation(const std::vector<Value>& arguments, std::size_t start) {
    std::vector<Value> items;
    for (const Value& part :
         arguments.size() == 1 && arguments[0].items ? *arguments[0].items : arguments) {
      if (part.type != Value::Type::list) in().fail(start, "expected a list");
      charge(part.items->size() * sizeof(Value), start);
      items.insert(items.end(), part.items->begin(), part.items->end());
    }
    return Value::collection(Value::Type::list, std::move(items));
  }

  static bool is_matrix(const Value& value) {
    return value.depth == 2 && value.is_list_of(Value::Type::list);
  }

  Value generated(const std::vector<Value>& arguments, std::size_t start) {
    // A list may be followed by the identity.
    const bool listed = !arguments.empty() && arguments[0].type == Value::Type::list &&
                        !is_matrix(arguments[0]) &&
                        (arguments.size() == 1 ||
                         (arguments.size() == 2 && permutation(arguments[1], start).is_identity()));
    const std::vector<Value>& generators = listed ? *arguments[0].items : arguments;
    if (!generators.empty() && std::ranges::all_of(generators, is_matrix))
      return matrix_group(generators, start);
    return group_of(generators, start);
  }

  template <class Visit>
  void for_each_entry(const std::vector<Value>& matrices, std::size_t start, const Visit& visit) {
    const std::size_t n = matrices.front().items->size();
    charge(matrices.size() * n * n * sizeof(Value), start);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
      for (std::size_t row = 0; row < n; ++row) {
        if (matrices[i].items->size() != n || !(*matrices[i].items)[row].is_list_of(scalar) ||
            (*matrices[i].items)[row].items->size() != n)
          in().fail(
              start,
              "matrices are understood if they are square, of one size, and over a finite field");
        for (const Value& entry : *(*matrices[i].items)[row].items) visit(i, row, entry);
      }
    }
  }

  // Over the least field that holds all entries. In it, Z(q) is Z(Q) to the power (Q-1)/(q-1).
  Value matrix_group(const std::vector<Value>& generators, std::size_t start) {
    Factorisation size;
    for_each_entry(generators, start, [&](std::size_t, std::size_t, const Value& entry) {
      const auto [prime, degree] = *factorise(entry.field).begin();
      size[prime] =
          std::min<std::uint64_t>(std::lcm(std::max<std::uint64_t>(size[prime], 1), degree), 1000);
    });
    if (size.size() != 1)
      in().fail(start, "these matrices are over fields of different characteristics");
    in().blame(start, [&] { check_degree(value(size)); });
    const puzzle::matrix::FiniteField& all = field(value(size).get_si(), start);
    std::vector<puzzle::matrix::MatrixMove> matrices(generators.size());
    for_each_entry(generators, start, [&](std::size_t i, std::size_t row, const Value& entry) {
      matrices[i].rows.resize(generators[i].items->size());
      const std::uint64_t log = field(entry.field, start).log(static_cast<Point>(entry.integer));
      matrices[i].rows[row].push_back(
          entry.integer == 0 ? 0 : all.power(log * ((all.size() - 1) / (entry.field - 1))));
    });
    puzzle::permutation::Definition action;
    in().blame(start, [&] {
      puzzle::matrix::act_on_vectors(matrices, puzzle::matrix::Scalars::field(all.size()), action);
    });
    std::vector<Value> items;
    for (std::size_t i = 0; i < generators.size(); ++i) {
      items.push_back(make(std::move(action.moves[i].permutation), start));
      items.back().name = generators[i].name;
    }
    Value result = group_of(std::move(items), start);
    result.integer = 1;  // Its degree is not that of the file's permutations.
    result.stand_in = std::make_shared<const StandIn>(StandIn{{}, action.notation});
    return result;
  }
};

// `IdenticalPoints` lists the points of each colour. A point in no list has a colour of its own.
std::vector<std::string> colours_of(const notation::Scanner& in, const Value& classes,
                                    std::size_t degree) {
  const auto require = [&](bool holds) {
    if (!holds) in.fail(0, "IdenticalPoints must be a list of disjoint lists of points");
  };
  require(classes.known().type == Value::Type::list);
  std::vector<std::size_t> numbers(degree);
  std::size_t used = 0;
  for (const Value& points : *classes.items) {
    require(points.is_list_of(Value::Type::integer));
    ++used;
    for (const Value& point : *points.items) {
      require(point.integer > 0);
      in.blame(0, [&] { check_degree(point.integer); });
      const auto index = static_cast<std::size_t>(point.integer - 1);
      numbers.resize(std::max(numbers.size(), index + 1));
      require(std::exchange(numbers[index], used) == 0);
    }
  }
  std::vector<std::string> result;
  result.reserve(numbers.size());
  for (const std::size_t number : numbers)
    result.push_back(std::to_string(number == 0 ? ++used : number));
  return result;
}

}  // namespace

Puzzle read_gap_file(notation::Scanner& in, const LoadOptions& options) {
  const std::optional<Metric> metric = recorded_metric(in);
  if (any_line(in, [](std::string_view line) { return line.starts_with("gap>"); }))
    blank_transcript(in, "gap>");
  GapEvaluator evaluator{in};
  puzzle::permutation::Definition definition =
      read_program(evaluator, Language::gap, options.group);
  definition.metric = metric.value_or(Metric::qtm);
  const Variables& variables = evaluator.variables();
  if (const auto classes = variables.find("IdenticalPoints"); classes != variables.end())
    definition.colours = colours_of(in, classes->second, definition.degree);
  const auto pieces = variables.find("ip");
  if (pieces != variables.end() && pieces->second.is_list_of(Value::Type::list) &&
      std::ranges::any_of(*pieces->second.items,
                          [](const Value& alike) { return alike.items->size() > 1; })) {
    definition.notes.emplace_back("the pieces that `ip` calls identical count as distinct here");
  }
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::formats::programs
