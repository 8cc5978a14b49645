#include "formats/programs/program.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>

#include "formats/lines.hpp"
#include "formats/programs/group_choice.hpp"

namespace libgroup::detail::formats::programs {
namespace {

using Kind = Value::Type;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Functions that we do not evaluate, but whose result is a group that could be the one meant.
bool gives_group(std::string_view function) {
  const std::string name = lower_case(function);
  for (const std::string_view other :
       {"free", "homomorphism", "generatorsof", "growth", "epimorphism", "isomorphism"}) {
    if (contains(name, other)) return false;
  }
  if (function.starts_with("Is") || name.starts_with("is_") || function.starts_with("Id"))
    return false;
  return name.ends_with("group") || name.ends_with("closure") || name.ends_with("product") ||
         name.ends_with("stabilizer") || name.ends_with("stabiliser") ||
         name.starts_with("centrali") || name.starts_with("normali") ||
         is_one_of(name, {"centre", "center", "kernel", "core", "socle", "intersection", "action",
                          "operation", "groupwithgenerators", "groupbygenerators", "sub", "quo",
                          "ncl", "meet"});
}

bool asks_for_order(std::string_view function) {
  return is_one_of(function,
                   {"Size", "Order", "GroupOrder", "StructureDescription", "FactoredOrder"});
}

class ProgramReader {
 public:
  ProgramReader(Evaluator& evaluator, Language language)
      : evaluator_(evaluator),
        in_(evaluator.in()),
        variables_(evaluator.variables()),
        language_(language) {}

  puzzle::permutation::Definition read(const std::string& wanted) {
    for (in_.take_while(is_space); !in_.at_end(); in_.take_while(is_space)) {
      const Statement statement = read_statement(in_, language_);
      const std::size_t next = in_.offset();
      if (!trim(in_.since(statement.start).substr(0, statement.end - statement.start)).empty())
        follow(statement);
      in_.seek(next);
    }
    const Value group = choose_group(evaluator_, found_, wanted);
    const bool own_degree = language_ == Language::magma || group.integer > 0;
    puzzle::permutation::Definition definition{
        .degree = own_degree ? static_cast<std::size_t>(group.integer) : evaluator_.largest(),
        .notes = std::move(found_.notes)};
    for (const Value& generator : *group.items)
      definition.degree = std::max(definition.degree, generator.degree());
    in_.blame(0, [&] { check_storage(group.items->size(), definition.degree); });
    definition.moves = named_moves(*group.items);
    if (!group.stand_in) return definition;
    if (!group.stand_in->note.empty()) definition.notes.push_back(group.stand_in->note);
    definition.notation = group.stand_in->notation;
    return definition;
  }

 private:
  [[nodiscard]] std::exception_ptr failure(std::size_t at, const std::string& cause) const {
    try {
      in_.fail(at, cause);
    } catch (const InputError&) {
      return std::current_exception();
    }
  }

  Value evaluate(const Statement& statement) {
    try {
      if (statement.has_block)
        in_.fail(statement.start, "loops, branches and functions are not run");
      if (statement.is_opaque) in_.fail(statement.start, "this statement is not understood");
      in_.seek(statement.end);
      in_.skip_space();
      const std::size_t end = in_.offset();
      in_.seek(statement.value_start);
      Value value = evaluator_.expression();
      in_.skip_space();
      if (in_.offset() != end) in_.fail_expected("the end of the statement");
      name_generators(value, statement);
      return value;
    } catch (const Error&) {
      return {.type = Kind::unknown, .failure = std::current_exception()};
    }
  }

  void name_generators(Value& group, const Statement& statement) {
    const std::vector<std::string>& names = statement.generator_names;
    if (names.empty()) return;
    if (group.type != Kind::group || group.stand_in || names.size() > group.items->size())
      in_.fail(statement.start, "there are more names than known generators");
    evaluator_.charge(group.items->size() * sizeof(Value), statement.start);
    std::vector<Value> generators = *group.items;
    for (std::size_t i = 0; i < names.size(); ++i) {
      generators[i].name = names[i];
      store(names[i], generators[i]);
    }
    group.items = std::make_shared<const std::vector<Value>>(std::move(generators));
  }

  void store(const std::string& name, Value value) {
    value.name = name;
    if (variables_.insert_or_assign(name, std::move(value)).second) found_.order.push_back(name);
  }

  [[nodiscard]] const Value* variable(std::string_view name) const { return evaluator_.find(name); }

  void follow(const Statement& statement) {
    const Value value = evaluate(statement);
    if (value.failure) return pass_over(statement, value.failure);
    if (value.type == Kind::group) {
      const bool is_new = !found_.defined || found_.defined->value.items != value.items;
      if (statement.target.empty() && !value.name.empty()) found_.asked = {value.name, value};
      if (is_new && value.name.empty()) ++found_.definitions;
      found_.defined = {statement.target.empty() ? value.name : statement.target, value};
    } else if (!is_one_of(statement.target, {"ip", "IdenticalPoints"}) &&
               value.type == Kind::list) {
      if (const auto generators = generators_of(evaluator_, value, statement.start))
        found_.list = {statement.target, *generators};
    } else if (value.type == Kind::permutation && statement.target.empty() && value.name.empty() &&
               language_ != Language::gap && language_ != Language::magma) {
      // In those two, such a line is a look at a value, and not a generator.
      found_.unnamed.push_back(value);
    }
    if (!statement.target.empty()) store(statement.target, value);
  }

  void pass_over(const Statement& statement, const std::exception_ptr& why) {
    const Effects& effects = statement.effects;
    if (!statement.has_block) note_questions(statement);
    const auto body = statement.has_function ? std::make_shared<const Effects>(effects) : nullptr;
    const bool makes_group = std::ranges::any_of(effects.mentions, [&](const Mention& mention) {
      return mention.is_called && (statement.has_block || mention.call.empty()) &&
             (evaluator_.makes_group(mention.name) || gives_group(mention.name));
    });
    if (statement.defines_function) {
      if (statement.target.empty()) return;
      store(statement.target, {.type = Kind::unknown, .failure = why});
      functions_[statement.target] = body;
      return;
    }
    std::set<std::string> called;
    apply(effects, statement, makes_group ? Kind::unknown_group : Kind::unknown, why, called, 0);
    for (const std::string& name : effects.assigned) {
      if (body) functions_[name] = body;
    }
    in_.seek(statement.value_start);
    in_.skip_space();
    const std::string_view text =
        in_.rest().substr(0, statement.end - std::min(statement.end, in_.offset()));
    if (text.starts_with('[') && contains(text, "("))
      found_.list = {statement.target, {.type = Kind::unknown, .failure = why}};
    if (!effects.assigned.empty() || text.starts_with('(') || text.starts_with("Permutation") ||
        text.starts_with("Cycles")) {
      if (!found_.lost) found_.lost = why;
    }
    // A group that is only written out, and has a fault.
    if (effects.assigned.empty() && !effects.mentions.empty() &&
        effects.mentions.front().offset == in_.offset() &&
        evaluator_.makes_group(effects.mentions.front().name) && !asked_here_)
      found_.defined = {{}, {.type = Kind::unknown_group, .failure = why}};
    if (!found_.first_failure) found_.first_failure = why;
  }

  // Makes unknown all that the code may change, itself or through the file's own functions.
  void apply(const Effects& effects, const Statement& statement, Kind kind,
             const std::exception_ptr& why, std::set<std::string>& called, std::size_t depth) {
    evaluator_.charge(effects.mentions.size() * sizeof(Mention), statement.start);
    in_.check_nesting(depth);
    bool through_alias = std::ranges::any_of(effects.changed, [&](const std::string& name) {
      return effects.local.contains(name) ||
             (statement.has_block && effects.assigned.contains(name) &&
              (language_ == Language::gap || language_ == Language::python));
    });
    for (const Mention& mention : effects.mentions) {
      const auto function = functions_.find(mention.name);
      if (function == functions_.end() || !called.insert(mention.name).second) continue;
      through_alias = through_alias || !function->second->changed.empty();
      apply(*function->second, statement, Kind::unknown, why, called, depth + 1);
    }
    for (const std::string& name : effects.changed) spoil_list(name, statement.start);
    for (const Mention& mention : effects.mentions) {
      if (through_alias) spoil_list(mention.name, statement.start);
      if (mention.is_called && is_one_of(mention.name, {"Read", "Reread", "load", "exec"}) &&
          !variables_.empty() && !std::exchange(reads_, true))
        found_.notes.push_back("the file calls " + mention.name +
                               ", which is not followed and is taken to change nothing");
    }
    const auto aliases = effects.assigned.empty() ? nullptr : lists_handed_on(effects);
    for (const std::string& name : effects.assigned) {
      const Value* const old = variable(name);
      const bool direct =
          depth == 0 &&
          (name == statement.target || (!statement.has_block && (!statement.target.empty() ||
                                                                 !effects.changed.contains(name))));
      const Value value{.type = old != nullptr && old->may_be_group() ? Kind::unknown_group : kind,
                        .items = aliases,
                        .failure = direct ? why : changed(name, statement.start)};
      store(name, value);
      if (value.may_be_group() && depth == 0) found_.defined = {name, value};
    }
  }

  // The lists that what the code assigns may be, or hold, and not just be made from.
  [[nodiscard]] std::shared_ptr<const std::vector<Value>> lists_handed_on(
      const Effects& effects) const {
    std::vector<Value> lists;
    for (const Mention& mention : effects.mentions) {
      const Value* const value = variable(mention.name);
      const bool kept =
          mention.call.empty() || mention.call == "rec" || functions_.contains(mention.call);
      if (value == nullptr || !kept) continue;
      if (value->type == Kind::list) lists.push_back(*value);
      if (!value->failure || !value->items) continue;
      evaluator_.charge(value->items->size() * sizeof(Value), mention.offset);
      lists.insert(lists.end(), value->items->begin(), value->items->end());
    }
    return std::make_shared<const std::vector<Value>>(std::move(lists));
  }

  [[nodiscard]] std::exception_ptr changed(const std::string& name, std::size_t at) const {
    return failure(at, quote(name) + " may be changed by this statement, which is not run");
  }

  static bool shares(const Value& value, const Value& list, std::size_t& work) {
    ++work;
    if (value.type != Kind::list) return false;
    return value.items == list.items ||
           (value.depth > list.depth &&
            std::ranges::any_of(*value.items,
                                [&](const Value& item) { return shares(item, list, work); })) ||
           (value.depth < list.depth && std::ranges::any_of(*list.items, [&](const Value& item) {
              return item.type == Kind::list && shares(value, item, work);
            }));
  }

  // With every variable that is the same list, holds it, or is part of it.
  void spoil_list(const std::string& name, std::size_t at) {
    const Value* const found = variable(name);
    if (found == nullptr || found->type == Kind::group || !found->items) return;
    for (const Value& list : found->failure ? std::vector{*found->items} : std::vector{*found}) {
      std::size_t work = 0;
      for (auto& [other, value] : variables_) {
        if (shares(value, list, work))
          value = {.type = Kind::unknown, .failure = changed(other, at)};
      }
      evaluator_.charge(work * sizeof(Value), at);
    }
  }

  // A statement asks about a group that stands in it alone, or as the first argument of a call.
  void note_questions(const Statement& statement) {
    asked_here_ = false;
    for (const Mention& mention : statement.effects.mentions) {
      if (!mention.first_argument && !is_one_of(mention.call, {"Print", "print", "Printf"}))
        continue;
      if (mention.is_indexed || evaluator_.makes_group(mention.call)) continue;
      const Value* const value = variable(mention.name);
      if (value != nullptr && value->may_be_group() && !mention.is_called)
        found_.asked = {mention.name, *value};
      if (value != nullptr && value->type == Kind::unknown && mention.call == "Size" &&
          !mention.is_called)
        found_.also_asked = mention.name;
      if (!mention.is_called || value != nullptr) continue;
      if (evaluator_.makes_group(mention.name)) {
        ask_written_group(statement, mention);
      } else if (gives_group(mention.name) && asks_for_order(mention.call)) {
        found_.also_asked = mention.name + "(...)";
      }
    }
  }

  // As in `Size(Group(a, b))`, `#sub<G | a>` or `PermutationGroup(a, b).order()`.
  void ask_written_group(const Statement& statement, const Mention& mention) {
    try {
      in_.seek(mention.offset);
      const Value value = evaluator_.expression();
      const bool alone = mention.call.empty() ? statement.target.empty() || statement.is_opaque
                                              : in_.peek() == ')' || in_.peek() == ']';
      if (value.type != Kind::group || !alone) return;
      found_.asked = {{}, value};
      asked_here_ = true;
      ++found_.definitions;
    } catch (const Error&) {
      if (asks_for_order(mention.call) || statement.is_opaque)
        found_.asked = {{}, {.type = Kind::unknown_group, .failure = std::current_exception()}};
    }
  }

  Evaluator& evaluator_;
  notation::Scanner& in_;
  Variables& variables_;
  Language language_;
  std::map<std::string, std::shared_ptr<const Effects>> functions_;
  Findings found_;
  bool asked_here_ = false;
  bool reads_ = false;
};

}  // namespace

puzzle::permutation::Definition read_program(Evaluator& evaluator, Language language,
                                             const std::string& wanted) {
  return ProgramReader{evaluator, language}.read(wanted);
}

}  // namespace libgroup::detail::formats::programs
