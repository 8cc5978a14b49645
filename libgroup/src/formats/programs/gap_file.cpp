#include "formats/programs/gap_file.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>

#include "formats/lines.hpp"
#include "formats/programs/gap_expression.hpp"
#include "formats/programs/transcript.hpp"
#include "perm/perm.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::programs {
namespace {

using Type = GapValue::Type;

// Functions that only ask about a group, or label it.
bool is_query(std::string_view name) {
  constexpr std::array queries{"Size",
                               "Order",
                               "Print",
                               "Display",
                               "View",
                               "Orbit",
                               "Orbits",
                               "Factors",
                               "NrMovedPoints",
                               "SetName",
                               "LoadPackage",
                               "quit",
                               "QUIT",
                               "Transitivity",
                               "time",
                               "Collected",
                               "Length",
                               "SetSize",
                               "StructureDescription",
                               "Center",
                               "Centre",
                               "NrConjugacyClasses",
                               "MovedPoints",
                               "LargestMovedPoint",
                               "GrowthFunctionOfGroup",
                               "PrintFactorsInt"};
  return std::ranges::find(queries, name) != queries.end() ||
         (name.starts_with("Is") && name.size() > 2 && name[2] >= 'A' && name[2] <= 'Z');
}

bool is_generator_list(const GapValue& value) {
  return value.type == Type::list && std::ranges::all_of(*value.items, [](const GapValue& item) {
           return item.type == Type::permutation;
         });
}

class GapFile {
 public:
  explicit GapFile(notation::Scanner& in) : in_(in), evaluator_(in) {}

  Puzzle read() {
    const std::optional<Metric> metric = recorded_metric(in_);
    if (any_line(in_, [](std::string_view line) { return line.starts_with("gap>"); })) {
      blank_transcript(in_, "gap>");
    }
    for (in_.skip_space(); !in_.at_end(); in_.skip_space()) {
      if (!in_.accept(';')) statement();
    }
    puzzle::permutation::Definition definition{
        .metric = metric.value_or(Metric::qtm), .degree = evaluator_.largest(), .notes = notes()};
    const std::vector<GapValue> chosen = generators();
    in_.blame(0, [&] { check_storage(chosen.size(), definition.degree); });
    definition.moves = named_moves(chosen);
    definition.colours = colours(definition.degree);
    return puzzle::permutation::make_puzzle(std::move(definition));
  }

 private:
  void statement() {
    const std::size_t start = in_.offset();
    std::string name{evaluator_.identifier()};
    in_.skip_space();
    const bool assigns = !name.empty() && in_.accept(":=");
    if (!assigns && name != "return") in_.seek(start);
    if (!assigns) name.clear();

    in_.skip_space();
    const std::size_t value_start = in_.offset();
    const std::string first = evaluator_.identifier();
    if (is_query(first) && !evaluator_.variables().contains(first)) {
      evaluator_.variables().erase(name);
      return skip_query();
    }
    in_.skip_space();
    if (!first.empty() && first != "Group" && !evaluator_.variables().contains(first) &&
        in_.peek() != '(' && !assigns) {
      in_.fail(start, "the GAP statement that starts with " + quote(first) + " is not understood");
    }
    in_.seek(value_start);
    keep(name, evaluator_.expression());
    if (!in_.at_end()) in_.expect(';');
  }

  void skip_query() {
    while (!in_.at_end() && !in_.accept(';')) {
      if (in_.accept('"')) {
        while (!in_.at_end() && !in_.accept('"')) {
          if (!in_.accept("\\\"") && !in_.accept("\\\\")) in_.seek(in_.offset() + 1);
        }
      } else if (in_.rest().starts_with(":=")) {
        in_.fail_expected("';'");
      } else if (const std::size_t start = in_.offset(); is_letter(in_.peek())) {
        in_.take_while([](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
        if (makes_group(in_.since(start))) read_queried_group(start);
      } else {
        in_.seek(start + 1);
      }
      in_.skip_space();
    }
  }

  // A file may name no group, and only ask for `Size(Group(a, b))`.
  void read_queried_group(std::size_t start) {
    const std::size_t end = in_.offset();
    if (group_ || query_unread_) return;
    try {
      in_.seek(start);
      GapValue value = evaluator_.expression();
      if (value.type != Type::group) return;  // as `Group(a, b).1`
      queried_ = std::move(value);
      ++queries_;
    } catch (const InputError&) {
      query_unread_ = true;
      queried_.reset();
      in_.seek(end);
    }
  }

  void keep(const std::string& name, GapValue value) {
    if (value.type == Type::group) {
      groups_ += group_ && group_->items == value.items ? 0U : 1U;
      group_ = value;
    } else if (is_generator_list(value) && name != "ip" && name != "IdenticalPoints") {
      list_ = value;
    }
    if (name.empty()) return;
    value.name = name;
    if (evaluator_.variables().insert_or_assign(name, std::move(value)).second)
      order_.push_back(name);
  }

  [[nodiscard]] const GapValue* variable(std::string_view name) {
    const auto found = evaluator_.variables().find(name);
    return found == evaluator_.variables().end() ? nullptr : &found->second;
  }

  std::vector<GapValue> generators() {
    if (group_) return *group_->items;
    if (queried_) return *queried_->items;
    const GapValue* const gen = variable("Gen");
    if (gen != nullptr && is_generator_list(*gen)) return *gen->items;
    if (list_) return *list_->items;
    std::vector<GapValue> named;
    for (const std::string& name : order_) {
      const GapValue* const value = variable(name);
      if (value != nullptr && value->type == Type::permutation) named.push_back(*value);
    }
    if (named.empty()) in_.fail(0, "this GAP file defines no group and no permutations");
    return named;
  }

  // `IdenticalPoints` lists the points of each colour. A point in no list has a colour of its own.
  std::vector<std::string> colours(std::size_t degree) {
    const GapValue* const classes = variable("IdenticalPoints");
    if (classes == nullptr) return {};
    const auto require = [&](bool holds) {
      if (!holds) in_.fail(0, "IdenticalPoints must be a list of disjoint lists of points");
    };
    require(classes->type == Type::list);
    std::vector<std::size_t> numbers(degree);
    std::size_t used = 0;
    for (const GapValue& points : *classes->items) {
      require(points.type == Type::list);
      ++used;
      for (const GapValue& point : *points.items) {
        require(point.integer > 0);
        in_.blame(0, [&] { check_degree(point.integer); });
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

  std::vector<std::string> notes() {
    std::vector<std::string> result;
    if (groups_ > 1)
      result.push_back(concat("the file defines ", groups_, " groups; this is the last"));
    if (!group_ && query_unread_) {
      result.emplace_back("a group within a query is not understood, and is passed over");
    } else if (!group_ && queries_ > 1) {
      result.push_back(concat("the file asks about ", queries_, " groups; this is the last"));
    }
    const GapValue* const classes = variable("ip");
    if (classes != nullptr && classes->type == Type::list &&
        std::ranges::any_of(*classes->items, [](const GapValue& pieces) {
          return pieces.type == Type::list && pieces.items->size() > 1;
        })) {
      result.emplace_back("the pieces that `ip` calls identical count as distinct here");
    }
    return result;
  }

  notation::Scanner& in_;
  GapEvaluator evaluator_;
  std::vector<std::string> order_;  // of the variables' first assignments
  std::optional<GapValue> group_;
  std::optional<GapValue> list_;
  std::size_t groups_ = 0;
  std::optional<GapValue> queried_;
  std::size_t queries_ = 0;
  bool query_unread_ = false;
};

}  // namespace

// An assignment that ends in ';', or a call that no move's name and cycles could be.
bool looks_like_gap(notation::Scanner& in) {
  bool assigns = false;
  return any_line(in, [&](std::string_view line) {
    assigns = assigns || contains(line, ":=");
    if (line.starts_with("gap>") || (assigns && contains(line, ";"))) return true;
    return !contains(line, "PermutationGroup") &&  // SymPy's
           std::ranges::any_of(
               std::array{"Group(", "Group (", "Generators(", "PermList(", "return ["},
               [&](const char* call) { return contains(line, call); });
  });
}

Puzzle read_gap_file(notation::Scanner& in) { return GapFile{in}.read(); }

}  // namespace libgroup::detail::formats::programs
