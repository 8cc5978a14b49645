#include "notation/labels.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace libgroup::detail::notation {

std::optional<std::size_t> Label::number() const {
  if (text.size() > 9 || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return std::stoul(std::string{text});
}

std::string join_numbers(std::span<const std::uint32_t> numbers, std::uint32_t offset) {
  std::string text;
  for (const std::uint32_t number : numbers) {
    if (!text.empty()) text += ',';
    text += std::to_string(number + offset);
  }
  return text;
}

std::vector<Label> read_labels(Scanner& in, std::size_t expected) {
  const auto separates = [](char c) {
    return is_space(c) || std::string_view{",;/|[]\""}.find(c) != std::string_view::npos;
  };
  std::vector<Label> labels;
  for (in.take_while(separates); !in.at_end(); in.take_while(separates)) {
    const std::size_t offset = in.offset();
    labels.push_back({in.take_while([&](char c) { return !separates(c); }), offset});
  }
  if (labels.size() != 1 || labels[0].text.size() != expected) return labels;
  const Label run = labels[0];
  labels.clear();
  for (std::size_t i = 0; i < expected; ++i)
    labels.push_back({run.text.substr(i, 1), run.offset + i});
  return labels;
}

}  // namespace libgroup::detail::notation
