#include "formats/programs/magma_file.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "formats/lines.hpp"
#include "formats/programs/gap_expression.hpp"
#include "formats/programs/transcript.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::programs {
namespace {

// Magma's `/* */`, and `#G`, which asks for an order and is no comment.
void blank_magma_remarks(notation::Scanner& in) {
  while (!in.at_end()) {
    in.take_while([](char c) { return c != '/' && c != '#' && c != '"'; });
    const std::size_t start = in.offset();
    if (in.accept("/*")) {
      const std::size_t length = in.rest().find("*/");
      if (length == std::string_view::npos) in.fail(start, "this comment is not closed");
      in.seek(in.offset() + length + 2);
    } else if (in.accept("//")) {
      in.take_while([](char c) { return c != '\n'; });
    } else if (in.accept('#')) {
      in.take_while([](char c) { return c != '\n' && c != ';'; });
    } else if (in.accept('"')) {
      in.take_while([](char c) { return c != '"'; });
      in.accept('"');
    } else {
      in.accept('/');
      continue;
    }
    in.blank(start);
  }
  in.seek(0);
}

// Products, powers, cycles and lists are GAP's. `Sym(n)` is the number n.
class MagmaFile final : public GapEvaluator {
 public:
  explicit MagmaFile(notation::Scanner& in) : GapEvaluator(in), in_(in) {}

  Puzzle read() {
    blank_magma_remarks(in_);
    in_.skip_space();
    if (in_.peek() == '>') blank_transcript(in_, ">");
    for (in_.skip_space(); !in_.at_end(); in_.skip_space()) {
      if (!in_.accept(';')) statement();
    }
    if (!group_) in_.fail(0, "this Magma file defines no permutation group");
    puzzle::permutation::Definition definition{.degree = static_cast<std::size_t>(group_->integer)};
    in_.blame(0, [&] { check_storage(group_->items->size(), definition.degree); });
    definition.moves = named_moves(*group_->items);
    if (groups_ > 1)
      definition.notes.push_back(concat("the file defines ", groups_, " groups; this is the last"));
    return puzzle::permutation::make_puzzle(std::move(definition));
  }

 private:
  static bool asks(std::string_view word) {
    constexpr std::array queries{"print",
                                 "printf",
                                 "Order",
                                 "FactoredOrder",
                                 "Degree",
                                 "Orbits",
                                 "CompositionFactors",
                                 "ChiefFactors",
                                 "assert",
                                 "quit",
                                 "exit"};
    return std::ranges::find(queries, word) != queries.end() || word.starts_with("Is");
  }

  void statement() {
    const std::size_t start = in_.offset();
    const std::string name = identifier();
    in_.skip_space();
    const std::vector<std::string> names = name == "PermutationGroup" || name == "sub"
                                               ? std::vector<std::string>{}
                                               : generator_names();
    const bool assigns = !name.empty() && in_.accept(":=");
    if (!assigns) in_.seek(start);
    in_.skip_space();
    const std::size_t value_start = in_.offset();
    const std::string first = identifier();
    if (in_.peek() == ';' && first.empty()) {  // it was `#G`
      variables().erase(name);
      return;
    }
    if (asks(first) && !variables().contains(first)) {
      if (assigns) variables().erase(name);
      if (contains(in_.take_while([](char c) { return c != ';'; }), ":="))
        in_.fail(start, "this statement has no ';'");
      return;
    }
    in_.seek(value_start);
    GapValue value = expression();
    if (!in_.at_end()) in_.expect(';');
    if (!names.empty()) name_generators(value, names, start);
    if (value.type == GapValue::Type::group) {
      groups_ += group_ && group_->items == value.items ? 0U : 1U;
      group_ = value;
    }
    value.name = name;
    if (assigns) variables().insert_or_assign(name, std::move(value));
  }

  std::vector<std::string> generator_names() {
    std::vector<std::string> names;
    if (!in_.accept('<')) return names;
    do {
      in_.skip_space();
      names.push_back(identifier());
      if (names.back().empty()) in_.fail_expected("the name of a generator");
      in_.skip_space();
    } while (in_.accept(','));
    in_.expect('>');
    in_.skip_space();
    return names;
  }

  void name_generators(GapValue& group, const std::vector<std::string>& names, std::size_t start) {
    if (group.type != GapValue::Type::group || names.size() > group.items->size()) {
      in_.fail(start, "there are more names than generators");
    }
    charge(group.items->size() * sizeof(GapValue), start);
    std::vector<GapValue> generators = *group.items;
    for (std::size_t i = 0; i < names.size(); ++i) {
      generators[i].name = names[i];
      variables().insert_or_assign(names[i], generators[i]);
    }
    group.items = std::make_shared<const std::vector<GapValue>>(std::move(generators));
  }

  GapValue primary(std::size_t depth) override {
    in_.check_nesting(depth);
    const std::size_t start = in_.offset();
    in_.accept('\\');
    GapValue value = operand(depth);
    in_.skip_space();
    if (!in_.accept('!')) return value;
    in_.skip_space();
    const GapValue cast = primary(depth + 1);
    if (cast.type == GapValue::Type::integer && cast.integer == 1)
      return make(Permutation{}, start);
    return element(cast, degree_of(value, start), start);
  }

  GapValue operand(std::size_t depth) {
    const std::size_t start = in_.offset();
    const std::string word = identifier();
    in_.skip_space();
    if ((word == "PermutationGroup" || word == "sub") && in_.accept('<'))
      return constructor(start, depth);
    const bool symmetric = word == "Sym" || word == "SymmetricGroup";
    if ((symmetric || word == "Id" || word == "Identity") && in_.accept('(')) {
      const GapValue argument = expression(depth + 1);
      in_.expect(')');
      return symmetric ? GapValue{.integer = degree_of(argument, start)}
                       : make(Permutation{}, start);
    }
    if (!word.empty() && !variables().contains(word)) {
      in_.fail(start, quote(word) +
                          " is not defined, or is Magma that is not supported; in Magma, "
                          "print the group with 'G : Magma;'");
    }
    in_.seek(start);
    return GapEvaluator::primary(depth);
  }

  [[nodiscard]] std::int64_t degree_of(const GapValue& value, std::size_t start) const {
    if (value.integer < 1) in_.fail(start, "expected a degree or a permutation group");
    in_.blame(start, [&] { check_degree(value.integer); });
    return value.integer;
  }

  GapValue element(const GapValue& value, std::int64_t degree, std::size_t start) {
    const bool listed = value.type == GapValue::Type::list;
    if (listed && std::cmp_not_equal(value.items->size(), degree)) {
      in_.fail(start, concat("expected ", degree, " images, found ", value.items->size()));
    }
    GapValue result = listed ? from_images(value, start) : value;
    if (result.type != GapValue::Type::permutation) in_.fail(start, "expected a permutation");
    const std::size_t moved = result.degree();
    if (std::cmp_greater(moved, degree))
      in_.fail(start, concat("point ", moved, " is moved, but the degree is ", degree));
    return result;
  }

  GapValue constructor(std::size_t start, std::size_t depth) {
    const std::int64_t degree = degree_of(expression(depth + 1), start);
    in_.expect('|');
    std::vector<GapValue> generators;
    for (in_.skip_space(); in_.peek() != '>' && in_.peek() != ':'; in_.skip_space()) {
      if (!generators.empty()) in_.expect(',');
      in_.skip_space();
      const std::size_t at = in_.offset();
      const GapValue item = expression(depth + 1);
      // A sequence of numbers is one generator. Any other, or a group, gives its members.
      const bool several = item.items && (item.items->empty() ||
                                          item.items->front().type != GapValue::Type::integer);
      for (const GapValue& each : several ? *item.items : std::vector{item}) {
        charge(sizeof(GapValue), at);
        generators.push_back(element(each, degree, at));
      }
    }
    // Parameters, such as `Order := 60`, only assert what we compute.
    in_.take_while([](char c) { return c != '>' && c != ';'; });
    in_.expect('>');
    return {.type = GapValue::Type::group,
            .integer = degree,
            .items = std::make_shared<const std::vector<GapValue>>(std::move(generators))};
  }

  notation::Scanner& in_;
  std::optional<GapValue> group_;
  std::size_t groups_ = 0;
};

}  // namespace

bool looks_like_magma(notation::Scanner& in) {
  if (!contains(in.rest(), "<")) return false;
  return any_line(in, [](std::string_view line) {
    for (std::size_t at = line.find('<'); at != std::string_view::npos;
         at = line.find('<', at + 1)) {
      const std::string_view before = trim(line.substr(0, at));
      if (before.ends_with("Group") || before.ends_with("sub")) return true;
    }
    return false;
  });
}

Puzzle read_magma_file(notation::Scanner& in) { return MagmaFile{in}.read(); }

}  // namespace libgroup::detail::formats::programs
