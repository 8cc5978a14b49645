// Expands `topspin:8..12,3..4` into the sources that it stands for.
#include <libgroup/error.hpp>
#include <libgroup/sweep.hpp>

#include "notation/scanner.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail::report {
namespace {

// A literal text, and the numbers that follow it.
struct Range {
  std::string before;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::uint64_t step = 1;
};

bool at_range_dots(const notation::Scanner& in) {
  return in.rest().starts_with("..") && is_digit(in.peek(2));
}

Range read_range(notation::Scanner& in, std::string_view before) {
  const auto number = [&] { return in.number("number in a range", UINT32_MAX); };
  const std::size_t start = in.offset();
  Range range{.before = std::string{before}, .first = number()};
  in.accept("..");
  const std::uint64_t last = number();
  if (at_range_dots(in) && in.accept("..")) range.step = number();
  if (last < range.first) in.fail(start, "the range is empty: put the smaller number first");
  if (range.step == 0) in.fail(start, "the step of a range must be at least 1");
  range.count = (last - range.first) / range.step + 1;
  return range;
}

}  // namespace
}  // namespace detail::report

std::vector<std::string> expand_ranges(std::string_view pattern) {
  constexpr std::size_t max_texts = 10000;
  detail::notation::Scanner in{pattern, detail::quote(pattern),
                               detail::notation::Spelling::verbatim};
  std::vector<detail::report::Range> ranges;
  Integer total = 1;
  std::size_t literal = 0;
  while (!in.at_end()) {
    in.take_while([](char c) { return !detail::is_digit(c); });
    const std::size_t digits = in.offset();
    in.take_while(detail::is_digit);
    if (!detail::report::at_range_dots(in)) continue;
    in.seek(digits);
    total *= ranges.emplace_back(detail::report::read_range(in, in.since(literal))).count;
    literal = in.offset();
  }
  if (total > max_texts) {
    throw LimitError(detail::concat(detail::quote(pattern), " stands for ",
                                    detail::format_count(total), " sources, over the limit of ",
                                    max_texts));
  }
  std::vector<std::string> texts{""};
  for (const detail::report::Range& range : ranges) {
    std::vector<std::string> longer;
    for (const std::string& text : texts) {
      for (std::uint64_t i = 0; i < range.count; ++i)
        longer.push_back(text + range.before + std::to_string(range.first + i * range.step));
    }
    texts = std::move(longer);
  }
  for (std::string& text : texts) text += in.since(literal);
  return texts;
}

}  // namespace libgroup
