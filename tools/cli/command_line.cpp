#include "cli/command_line.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <ostream>
#include <sstream>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/suggest.hpp>

namespace cli {
namespace {

namespace po = boost::program_options;
using libgroup::InputError;

po::options_description describe(const std::vector<Flag>& flags) {
  po::options_description description{"Options", 100};
  for (const Flag& flag : flags) {
    const std::string name{flag.name == "help" ? "help,h" : flag.name};
    const std::string help{flag.help};
    if (flag.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(),
                                po::value<std::string>()->value_name(std::string{flag.value}),
                                help.c_str());
    }
  }
  return description;
}

// `-3 1 2` is a position, and no flag.
std::vector<po::option> signed_operand(std::vector<std::string>& words) {
  const std::string& word = words.front();
  if (word.size() < 2 || word[0] != '-' || std::isdigit(static_cast<unsigned char>(word[1])) == 0)
    return {};
  po::option operand;
  operand.value = operand.original_tokens = {word};
  words.erase(words.begin());
  return {operand};
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::uint64_t parse_bytes(std::string_view flag, const std::string& text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const char* const rest = std::from_chars(text.data(), end, value, std::chars_format::fixed).ptr;
  std::string unit = lower_case({rest, end});
  std::erase(unit, ' ');
  const std::size_t prefix =
      unit.empty() ? std::string::npos : std::string_view{"kmgtp"}.find(unit[0]);
  if (prefix != std::string::npos) {
    value = std::ldexp(value, 10 * static_cast<int>(prefix + 1));
    unit.erase(0, unit.size() > 1 && unit[1] == 'i' ? 2 : 1);
  }
  if (!(value >= 1 && value < 0x1p63) || !(unit.empty() || unit == "b")) {
    throw InputError("--" + std::string{flag} + ": expected a size such as 512M or 8G, found '" +
                     text + "'");
  }
  return static_cast<std::uint64_t>(value);
}

}  // namespace

CommandLine::CommandLine(const Syntax& syntax, const std::vector<std::string>& words) {
  const int style = po::command_line_style::unix_style ^
                    (syntax.abbreviations ? 0 : po::command_line_style::allow_guessing);
  const std::string see_help = "; see '" + syntax.program + " --help'";
  try {
    const po::options_description description = describe(syntax.flags);
    for (const po::option& option : po::command_line_parser{words}
                                        .options(description)
                                        .style(style)
                                        .extra_style_parser(signed_operand)
                                        .run()
                                        .options) {
      const std::string value = option.value.empty() ? "" : option.value.front();
      if (option.position_key >= 0) {
        operands_.push_back(value);
        continue;
      }
      if (has(option.string_key) &&
          !std::ranges::find(syntax.flags, option.string_key, &Flag::name)->repeats)
        throw InputError("--" + option.string_key + " is given twice");
      flags_.emplace(option.string_key, value);
    }
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    names.reserve(syntax.flags.size());
    for (const Flag& flag : syntax.flags) names.push_back("--" + std::string{flag.name});
    const std::string typed = error.get_option_name();
    throw InputError(error.what() +
                     libgroup::did_you_mean(typed.substr(0, typed.find('=')), names) + see_help);
  } catch (const po::error& error) {
    throw InputError(error.what() + see_help);
  }
}

std::optional<std::string> CommandLine::text(std::string_view flag) const {
  const auto found = flags_.find(flag);
  if (found == flags_.end()) return std::nullopt;
  return found->second;
}

std::optional<std::uint64_t> CommandLine::number(std::string_view flag) const {
  const std::optional<std::string> digits = text(flag);
  if (!digits) return std::nullopt;
  std::uint64_t value = 0;
  const char* const end = digits->data() + digits->size();
  const auto [rest, error] = std::from_chars(digits->data(), end, value);
  if (error != std::errc{} || rest != end) {
    throw InputError("--" + std::string{flag} + ": expected a whole number below 2^64, found '" +
                     *digits + "'");
  }
  return value;
}

std::optional<libgroup::Integer> CommandLine::integer(std::string_view flag) const {
  const std::optional<std::string> digits = text(flag);
  if (!digits) return std::nullopt;
  if (digits->empty() || digits->find_first_not_of("0123456789") != std::string::npos) {
    throw InputError("--" + std::string{flag} + ": expected a whole number, found '" + *digits +
                     "'");
  }
  return libgroup::Integer{*digits, 10};
}

libgroup::Points parse_points(const std::string& place, const std::string& list) {
  libgroup::Points result;
  const char* const end = list.data() + list.size();
  for (const char* next = list.data(); next != end;) {
    if (std::string_view{", []{}"}.find(*next) != std::string_view::npos) {
      ++next;
      continue;
    }
    const auto point = [&] {
      libgroup::Point value = 0;
      const auto [rest, error] = std::from_chars(next, end, value);
      if (error != std::errc{} || value == 0)
        throw InputError(place + ": expected points from 1, such as 1,2,5 or 41..48, found '" +
                         list + "'");
      next = rest;
      return value;
    };
    result.push_back(point());
    if (!std::string_view{next, end}.starts_with("..")) continue;
    next += 2;
    for (const libgroup::Point last = point(); result.back() != last;) {
      if (result.size() > libgroup::max_degree)
        throw libgroup::LimitError(place + ": more points than the limit of " +
                                   std::to_string(libgroup::max_degree));
      result.push_back(result.back() < last ? result.back() + 1 : result.back() - 1);
    }
  }
  return result;
}

std::optional<libgroup::Points> CommandLine::points(std::string_view flag) const {
  if (const auto list = text(flag)) return parse_points("--" + std::string{flag}, *list);
  return std::nullopt;
}

std::optional<libgroup::Points> CommandLine::point_set(std::string_view flag,
                                                       std::string_view otherwise) const {
  if (has(flag)) return point_sets(flag, otherwise).front();
  return std::nullopt;
}

std::vector<libgroup::Points> CommandLine::point_sets(std::string_view flag,
                                                      std::string_view otherwise) const {
  const std::string place = "--" + std::string{flag};
  const auto read = [&](const std::string& list) {
    libgroup::Points set = parse_points(place, list);
    if (list.find_first_of("0123456789", list.find_first_of("]}")) == std::string::npos) return set;
    throw InputError(place + " takes one set of points, but '" + list + "' is several" +
                     std::string{otherwise});
  };
  std::vector<libgroup::Points> sets;
  for (auto [entry, end] = flags_.equal_range(flag); entry != end; ++entry)
    sets.push_back(read(entry->second));
  return sets;
}

std::optional<std::vector<libgroup::Points>> CommandLine::family(std::string_view flag) const {
  const std::optional<std::string> list = text(flag);
  if (!list) return std::nullopt;
  const std::string place = "--" + std::string{flag};
  std::vector<libgroup::Points> sets;
  const auto malformed = [&] {
    return InputError(place + ": expected sets in brackets, such as [[1,2],[3,4]], found '" +
                      *list + "'");
  };
  std::vector<std::size_t> open;
  bool is_innermost = false;
  std::size_t inside = 0;
  for (std::size_t i = 0; i < list->size(); ++i) {
    if (list->at(i) == '[' || list->at(i) == '{') {
      open.push_back(i);
      is_innermost = true;
    } else if (list->at(i) == ']' || list->at(i) == '}') {
      if (open.empty() || open.size() > 2) throw malformed();
      if (std::exchange(is_innermost, false))
        inside += sets.emplace_back(parse_points(place, list->substr(open.back(), i - open.back())))
                      .size();
      open.pop_back();
    }
  }
  if (!open.empty() || inside != parse_points(place, *list).size()) throw malformed();
  return sets;
}

void CommandLine::exclusive(const std::vector<std::string_view>& flags) const {
  std::string given;
  for (const std::string_view flag : flags) {
    if (!has(flag)) continue;
    if (!given.empty())
      throw InputError("--" + given + " and --" + std::string{flag} + " exclude each other");
    given = flag;
  }
}

std::size_t CommandLine::choice(std::string_view flag,
                                const std::vector<std::string>& values) const {
  const std::string value = keyword(flag).value_or("");
  const auto found = std::ranges::find(values, value);
  if (found != values.end()) return static_cast<std::size_t>(found - values.begin());
  std::string message =
      "--" + std::string{flag} + (has(flag) ? ": expected " : " is missing: give ");
  for (const std::string& known : values) {
    if (&known != &values.front()) message += &known == &values.back() ? " or " : ", ";
    message += known;
  }
  if (has(flag)) message += ", found '" + value + "'" + libgroup::did_you_mean(value, values);
  throw InputError(message);
}

std::optional<std::string> CommandLine::keyword(std::string_view flag) const {
  if (const auto value = text(flag)) return lower_case(*value);
  return std::nullopt;
}

std::optional<double> CommandLine::amount(std::string_view flag, double least, double most) const {
  const std::optional<std::string> digits = text(flag);
  if (!digits) return std::nullopt;
  double value = 0;
  const char* const end = digits->data() + digits->size();
  const auto [rest, error] = std::from_chars(digits->data(), end, value);
  if (error == std::errc{} && rest == end && value >= least && value <= most) return value;
  std::ostringstream message;
  message << "--" << flag << ": expected a number from " << least << " to " << most << ", found '"
          << *digits << "'";
  throw InputError(message.str());
}

std::optional<std::uint64_t> CommandLine::bytes(std::string_view flag) const {
  if (const auto size = text(flag)) return parse_bytes(flag, *size);
  return std::nullopt;
}

std::optional<double> CommandLine::seconds(std::string_view flag) const {
  const std::optional<std::string> time = text(flag);
  if (!time) return std::nullopt;
  const std::map<std::string_view, double> units{{"", 1},     {"ms", 0.001}, {"s", 1},    {"m", 60},
                                                 {"min", 60}, {"h", 3600},   {"d", 86400}};
  double value = -1;
  const char* const end = time->data() + time->size();
  const auto unit = units.find({std::from_chars(time->data(), end, value).ptr, end});
  if (unit == units.end() || !std::isfinite(value) || value < 0) {
    throw InputError("--" + std::string{flag} +
                     ": expected a time such as 0.5, 90s, 10m or 2h, found '" + *time + "'");
  }
  return value * unit->second;
}

void print_flags(const std::vector<Flag>& flags, std::ostream& out) { out << describe(flags); }

}  // namespace cli
