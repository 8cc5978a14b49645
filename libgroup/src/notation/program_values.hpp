// The named values of a straight-line program, `w1 := R U; w2 := w1^5 R'; w2 w1'`. A value is
// dropped at the last mention of its name, so a long program holds only what it still needs.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "notation/scanner.hpp"
#include "support/text.hpp"

namespace libgroup::detail::notation {

/// Letters, then digits. Leaves the scanner where it was if there is no such name here.
inline std::string_view take_value_name(Scanner& in) {
  const std::size_t start = in.offset();
  if (in.take_while(is_letter).empty() || in.take_while(is_digit).empty()) in.seek(start);
  return in.since(start);
}

template <class Value>
class ProgramValues {
 public:
  static constexpr std::size_t max_bytes = std::size_t{1} << 29;
  static constexpr std::size_t max_names = std::size_t{1} << 22;

  /// Finds the last mention of each name in the rest of the text.
  void survey(Scanner& in) {
    const std::size_t start = in.offset();
    while (!in.at_end()) {
      in.take_while([](char c) { return !is_letter(c); });
      const std::size_t at = in.offset();
      const std::string_view name = take_value_name(in);
      if (name.empty()) in.take_while(is_letter);
      if (!name.empty()) entries_[name].last_mention = at;
      if (entries_.size() > max_names) {
        in.refuse(at, concat("this program has more names than the limit of ", max_names));
      }
    }
    in.seek(start);
  }

  /// For the statement that starts at `at` and has just been read.
  void store(const Scanner& in, std::size_t at, std::string_view name, Value value) {
    Entry& entry = entries_[name];
    if (entry.value) bytes_ -= bytes_of(*std::exchange(entry.value, std::nullopt));
    if (entry.last_mention < in.offset()) return;
    bytes_ += bytes_of(value);
    if (bytes_ > max_bytes) {
      in.refuse(at, "the values that this program keeps take more than the limit of " +
                        format_bytes(max_bytes));
    }
    entry.value = std::move(value);
  }

  /// Reads the name of a value, if one is here.
  std::optional<Value> read(Scanner& in) {
    if (entries_.empty()) return std::nullopt;
    const std::size_t start = in.offset();
    const auto found = entries_.find(take_value_name(in));
    if (found == entries_.end() || !found->second.value) {
      in.seek(start);
      return std::nullopt;
    }
    Entry& entry = found->second;
    if (entry.last_mention > start) return entry.value;
    bytes_ -= bytes_of(*entry.value);
    return std::exchange(entry.value, std::nullopt);
  }

 private:
  struct Entry {
    std::size_t last_mention = 0;
    std::optional<Value> value;
  };

  static std::size_t bytes_of(const Value& value) {
    if constexpr (requires { value.degree(); }) {
      return value.degree() * sizeof(value(1));
    } else {
      return value.size() * sizeof(value[0]);
    }
  }

  std::unordered_map<std::string_view, Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace libgroup::detail::notation
