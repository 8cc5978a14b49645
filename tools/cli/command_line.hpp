// A command line as flags and operands, with readers for the kinds of value that flags take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/permutation.hpp>

namespace cli {

struct Flag {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value. Empty for a switch.
  std::string_view help;
  bool repeats = false;  ///< Whether it may be given more than once.
};

struct Syntax {
  std::string program;  ///< As it is typed before `--help`.
  std::vector<Flag> flags;
  /// Whether `--thr` may stand for `--threads`. If so, a new flag can break a script.
  bool abbreviations = false;
};

/// Functions here throw libgroup::InputError on bad usage.
class CommandLine {
 public:
  CommandLine(const Syntax& syntax, const std::vector<std::string>& words);

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] bool has(std::string_view flag) const { return flags_.contains(flag); }
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view flag) const;

  [[nodiscard]] std::optional<libgroup::Integer> integer(std::string_view flag) const;

  /// Separated by commas or spaces, with ranges such as `41..48`.
  [[nodiscard]] std::optional<libgroup::Points> points(std::string_view flag) const;

  /// The same where a list of lists would mean something else. `otherwise` ends the message for
  /// one.
  [[nodiscard]] std::optional<libgroup::Points> point_set(std::string_view flag,
                                                          std::string_view otherwise = {}) const;

  /// One set for each time that the flag is given.
  [[nodiscard]] std::vector<libgroup::Points> point_sets(std::string_view flag,
                                                         std::string_view otherwise = {}) const;

  /// From `[[1,2],[3,4]]` or `{1,2},{3,4}`.
  [[nodiscard]] std::optional<std::vector<libgroup::Points>> family(std::string_view flag) const;

  /// The index of a required flag's value, in any letter case.
  [[nodiscard]] std::size_t choice(std::string_view flag,
                                   const std::vector<std::string>& values) const;

  /// Requires that at most one of the flags is given.
  void exclusive(const std::vector<std::string_view>& flags) const;

  /// In lower case.
  [[nodiscard]] std::optional<std::string> keyword(std::string_view flag) const;

  /// Such as `4`, `0.5` or `7e9`, within bounds.
  [[nodiscard]] std::optional<double> amount(std::string_view flag, double least,
                                             double most) const;

  /// Such as `512M` or `8G`.
  [[nodiscard]] std::optional<std::uint64_t> bytes(std::string_view flag) const;

  /// From `90`, `0.5s`, `10m`, `2h` or `1d`.
  [[nodiscard]] std::optional<double> seconds(std::string_view flag) const;

 private:
  std::vector<std::string> operands_;
  std::multimap<std::string, std::string, std::less<>> flags_;
};

/// Separated by commas or spaces, with ranges such as `41..48`. Errors start with `place`.
libgroup::Points parse_points(const std::string& place, const std::string& list);

/// The part of a help text that lists them.
void print_flags(const std::vector<Flag>& flags, std::ostream& out);

}  // namespace cli
