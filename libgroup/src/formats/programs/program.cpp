#include "formats/programs/program.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/suggest.hpp>

#include "formats/lines.hpp"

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

// A group, or a list of generators, and the variable that held it.
struct Candidate {
  std::string name;
  Value value;
};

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
    const Candidate chosen = wanted.empty() ? choose() : find(wanted);
    if (wanted.empty()) note_others(chosen);
    const Value& group = chosen.value;
    const bool own_degree = language_ == Language::magma || group.integer > 0;
    puzzle::permutation::Definition definition{
        .degree = own_degree ? static_cast<std::size_t>(group.integer) : evaluator_.largest(),
        .notes = std::move(notes_)};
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
    if (variables_.insert_or_assign(name, std::move(value)).second) order_.push_back(name);
  }

  [[nodiscard]] const Value* variable(std::string_view name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? nullptr : &found->second;
  }

  void follow(const Statement& statement) {
    const Value value = evaluate(statement);
    if (value.failure) return pass_over(statement, value.failure);
    if (value.type == Kind::group) {
      const bool is_new = !defined_ || defined_->value.items != value.items;
      if (statement.target.empty() && !value.name.empty()) asked_ = {value.name, value};
      if (is_new && value.name.empty()) ++definitions_;
      defined_ = {statement.target.empty() ? value.name : statement.target, value};
    } else if (!is_one_of(statement.target, {"ip", "IdenticalPoints"}) &&
               value.type == Kind::list) {
      if (const auto generators = generators_of(value, statement.start))
        list_ = {statement.target, *generators};
    } else if (value.type == Kind::permutation && statement.target.empty() && value.name.empty()) {
      unnamed_.push_back(value);
    }
    if (!statement.target.empty()) store(statement.target, value);
  }

  std::optional<Value> generators_of(const Value& list, std::size_t start) {
    try {
      return evaluator_.as_generators(list, start);
    } catch (const Error&) {
      return Value{.type = Kind::unknown, .failure = std::current_exception()};
    }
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
      list_ = {statement.target, {.type = Kind::unknown, .failure = why}};
    if (!effects.assigned.empty() || text.starts_with('(') || text.starts_with("Permutation") ||
        text.starts_with("Cycles")) {
      if (!lost_) lost_ = why;
    }
    // A group that is only written out, and has a fault.
    if (effects.assigned.empty() && !effects.mentions.empty() &&
        effects.mentions.front().offset == in_.offset() &&
        evaluator_.makes_group(effects.mentions.front().name) && !asked_here_)
      defined_ = {{}, {.type = Kind::unknown_group, .failure = why}};
    if (!first_failure_) first_failure_ = why;
  }

  // Makes unknown all that the code may change, itself or through the file's own functions.
  void apply(const Effects& effects, const Statement& statement, Kind kind,
             const std::exception_ptr& why, std::set<std::string>& called, std::size_t depth) {
    evaluator_.charge(effects.mentions.size() * sizeof(Mention), statement.start);
    in_.check_nesting(depth);
    bool through_alias = std::ranges::any_of(effects.changed, [&](const std::string& name) {
      return effects.local.contains(name) ||
             (statement.has_block && effects.assigned.contains(name) &&
              (language_ == Language::gap || language_ == Language::python) && !variable(name));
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
        notes_.push_back("the file calls " + mention.name +
                         ", which is not followed and is taken to change nothing");
    }
    for (const std::string& name : effects.assigned) {
      const Value* const old = variable(name);
      const bool direct =
          depth == 0 &&
          (name == statement.target || (!statement.has_block && (!statement.target.empty() ||
                                                                 !effects.changed.contains(name))));
      const Value value{.type = old != nullptr && old->may_be_group() ? Kind::unknown_group : kind,
                        .failure = direct ? why : changed(name, statement.start)};
      store(name, value);
      if (value.may_be_group() && depth == 0) defined_ = {name, value};
    }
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
    if (found == nullptr || found->type != Kind::list) return;
    const Value list = *found;
    const Value unknown{.type = Kind::unknown, .failure = changed(name, at)};
    std::size_t work = 0;
    for (auto& [other, value] : variables_) {
      if (shares(value, list, work)) value = unknown;
    }
    evaluator_.charge(work * sizeof(Value), at);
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
        asked_ = {mention.name, *value};
      if (value != nullptr && value->type == Kind::unknown && mention.call == "Size" &&
          !mention.is_called)
        also_asked_ = mention.name;
      if (!mention.is_called || value != nullptr) continue;
      if (evaluator_.makes_group(mention.name)) {
        ask_written_group(statement, mention);
      } else if (gives_group(mention.name) && asks_for_order(mention.call)) {
        also_asked_ = mention.name + "(...)";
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
      asked_ = {{}, value};
      asked_here_ = true;
      ++definitions_;
    } catch (const Error&) {
      if (asks_for_order(mention.call) || statement.is_opaque)
        asked_ = {{}, {.type = Kind::unknown_group, .failure = std::current_exception()}};
    }
  }

  [[nodiscard]] std::vector<std::string> known_groups() const {
    std::vector<std::string> names;
    std::ranges::copy_if(order_, std::back_inserter(names), [&](const std::string& name) {
      return variable(name)->type == Kind::group;
    });
    return names;
  }

  static std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t most = 12;
    std::string text;
    for (std::size_t i = 0; i < names.size() && i < most; ++i)
      text += (i == 0 ? "" : ", ") + names[i];
    return names.size() > most ? text + ", ..." : text;
  }

  // What the candidate's variable holds at the end, if that is still of its kind.
  Candidate settle(Candidate candidate) {
    const Value* const last = variable(candidate.name);
    const bool is_list = last != nullptr && !candidate.value.may_be_group() && last->failure;
    if (last != nullptr && (last->may_be_group() || is_list)) candidate.value = *last;
    try {
      static_cast<void>(candidate.value.known());
    } catch (const NotAPermutation&) {
      throw;
    } catch (const InputError& error) {
      const std::vector<std::string> others = known_groups();
      if (others.empty()) throw;
      throw InputError(concat(error.what(), "; the file's group ",
                              candidate.name.empty() ? "" : quote(candidate.name) + ' ',
                              "depends on that, but `group=NAME` can choose among ",
                              listed(others)));
    }
    return candidate;
  }

  Candidate choose() {
    if (asked_) return settle(*asked_);
    if (defined_) return settle(*defined_);
    if (const Value* const gen = variable("Gen")) {
      if (const auto generators = generators_of(gen->known(), 0))
        return {"Gen", generators->known()};
    }
    if (list_) {
      Candidate list = settle(*list_);
      if (list.value.items->empty() && first_failure_) std::rethrow_exception(first_failure_);
      if (order_.size() > list.value.items->size() + 1)
        notes_.push_back(
            "the file defines no group, so the generators are its last list of permutations" +
            (list.name.empty() ? "" : ", " + list.name));
      return list;
    }
    if (lost_) std::rethrow_exception(lost_);
    // In GAP and Magma such a line is a look at a value, and not a generator.
    std::vector<Value> named = language_ == Language::gap || language_ == Language::magma
                                   ? std::vector<Value>{}
                                   : unnamed_;
    for (const std::string& name : order_) {
      if (variable(name)->type == Kind::permutation) named.push_back(*variable(name));
    }
    if (named.empty() && first_failure_) std::rethrow_exception(first_failure_);
    if (named.empty()) in_.fail(0, "this program defines no group and no permutations");
    return {{}, Value::collection(Kind::list, std::move(named))};
  }

  Candidate find(const std::string& name) {
    const Value* const value = variable(name);
    if (value == nullptr)
      in_.fail(0, "this program has no variable " + quote(name) + did_you_mean(name, order_));
    if (value->known().type == Kind::group) return {name, *value};
    if (const auto generators = generators_of(*value, 0)) return {name, generators->known()};
    in_.fail(0, quote(name) + " is not a group, nor a list of permutations");
  }

  void note_others(const Candidate& chosen) {
    std::vector<std::string> names;
    std::ranges::copy_if(order_, std::back_inserter(names),
                         [&](const std::string& name) { return variable(name)->may_be_group(); });
    const std::string own = chosen.name.empty() ? "one with no name" : chosen.name;
    if (definitions_ > 1 || names.size() > (chosen.name.empty() ? 0 : 1)) {
      notes_.push_back(concat(
          "the file has several groups", names.size() < 2 ? "" : " (" + listed(names) + ')',
          "; this is ", own, ", the last that it ", asked_ ? "asks about" : "defines",
          names.size() < (chosen.name.empty() ? 1 : 2) ? "" : "; `group=NAME` chooses another"));
    }
    if (!also_asked_.empty())
      notes_.push_back(concat("the file also asks for the size of ", also_asked_,
                              ", which is not known; the group here is ", own));
  }

  Evaluator& evaluator_;
  notation::Scanner& in_;
  Variables& variables_;
  Language language_;
  std::vector<std::string> order_;  // of the variables' first assignments
  std::map<std::string, std::shared_ptr<const Effects>> functions_;
  std::optional<Candidate> asked_;
  std::optional<Candidate> defined_;
  std::optional<Candidate> list_;
  std::vector<Value> unnamed_;  // permutations that stand alone
  std::size_t definitions_ = 0;
  bool asked_here_ = false;
  bool reads_ = false;
  std::string also_asked_;
  std::exception_ptr lost_;  // of the first statement that may have defined a permutation
  std::exception_ptr first_failure_;
  std::vector<std::string> notes_;
};

}  // namespace

puzzle::permutation::Definition read_program(Evaluator& evaluator, Language language,
                                             const std::string& wanted) {
  return ProgramReader{evaluator, language}.read(wanted);
}

}  // namespace libgroup::detail::formats::programs
