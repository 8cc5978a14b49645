#include "formats/programs/group_choice.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/suggest.hpp>

#include "support/text.hpp"

namespace libgroup::detail::formats::programs {
namespace {

class GroupChoice {
 public:
  GroupChoice(Evaluator& evaluator, Findings& found)
      : evaluator_(evaluator), in_(evaluator.in()), found_(found) {}

  Value make(const std::string& wanted) {
    if (!wanted.empty()) return find(wanted).value;
    const Candidate chosen = choose();
    note_others(chosen);
    return chosen.value;
  }

 private:
  [[nodiscard]] const Value* variable(std::string_view name) const { return evaluator_.find(name); }

  [[nodiscard]] std::vector<std::string> known_groups() const {
    std::vector<std::string> names;
    std::ranges::copy_if(found_.order, std::back_inserter(names), [&](const std::string& name) {
      return variable(name)->type == Value::Type::group;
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
    if (found_.asked) return settle(*found_.asked);
    if (found_.defined) return settle(*found_.defined);
    if (const Value* const gen = variable("Gen")) {
      if (const auto generators = generators_of(evaluator_, gen->known(), 0))
        return {"Gen", generators->known()};
    }
    if (found_.list) {
      Candidate list = settle(*found_.list);
      if (list.value.items->empty() && found_.first_failure)
        std::rethrow_exception(found_.first_failure);
      if (found_.order.size() > list.value.items->size() + 1)
        found_.notes.push_back(
            "the file defines no group, so the generators are its last list of permutations" +
            (list.name.empty() ? "" : ", " + list.name));
      return list;
    }
    if (found_.lost) std::rethrow_exception(found_.lost);
    std::vector<Value> named = found_.unnamed;
    for (const std::string& name : found_.order) {
      if (variable(name)->type == Value::Type::permutation) named.push_back(*variable(name));
    }
    if (named.empty() && found_.first_failure) std::rethrow_exception(found_.first_failure);
    if (named.empty()) in_.fail(0, "this program defines no group and no permutations");
    return {{}, Value::collection(Value::Type::list, std::move(named))};
  }

  Candidate find(const std::string& name) {
    const Value* const value = variable(name);
    if (value == nullptr)
      in_.fail(0, "this program has no variable " + quote(name) + did_you_mean(name, found_.order));
    if (value->known().type == Value::Type::group) return {name, *value};
    if (const auto generators = generators_of(evaluator_, *value, 0))
      return {name, generators->known()};
    in_.fail(0, quote(name) + " is not a group, nor a list of permutations");
  }

  void note_others(const Candidate& chosen) {
    std::vector<std::string> names;
    std::ranges::copy_if(found_.order, std::back_inserter(names),
                         [&](const std::string& name) { return variable(name)->may_be_group(); });
    const std::string own = chosen.name.empty() ? "one with no name" : chosen.name;
    if (found_.definitions > 1 || names.size() > (chosen.name.empty() ? 0 : 1)) {
      found_.notes.push_back(concat(
          "the file has several groups", names.size() < 2 ? "" : " (" + listed(names) + ')',
          "; this is ", own, ", the last that it ", found_.asked ? "asks about" : "defines",
          names.size() < (chosen.name.empty() ? 1 : 2) ? "" : "; `group=NAME` chooses another"));
    }
    if (!found_.also_asked.empty())
      found_.notes.push_back(concat("the file also asks for the size of ", found_.also_asked,
                                    ", which is not known; the group here is ", own));
  }

  Evaluator& evaluator_;
  notation::Scanner& in_;
  Findings& found_;
};

}  // namespace

std::optional<Value> generators_of(Evaluator& evaluator, const Value& list, std::size_t start) {
  try {
    return evaluator.as_generators(list, start);
  } catch (const Error&) {
    return Value{.type = Value::Type::unknown, .failure = std::current_exception()};
  }
}

Value choose_group(Evaluator& evaluator, Findings& found, const std::string& wanted) {
  return GroupChoice{evaluator, found}.make(wanted);
}

}  // namespace libgroup::detail::formats::programs
