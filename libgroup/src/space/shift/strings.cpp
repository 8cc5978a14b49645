#include "space/shift/strings.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace libgroup::detail::space::shift {

Strings::Strings(std::vector<std::size_t> counts) : counts_(std::move(counts)), ways_{1} {
  std::size_t stocks = 1;
  for (const std::size_t count : counts_)
    strides_.push_back(std::exchange(stocks, stocks * (count + 1)));
  ways_.resize(stocks);
  for (std::size_t stock = 1; stock < stocks; ++stock) {
    for (Point letter = 0; letter < letters(); ++letter) {
      if (has(stock, letter)) ways_[stock] += ways_[stock - strides_[letter]];
    }
  }
}

Strings::Range Strings::starting(std::span<const Point> head) const {
  std::uint64_t first = 0;
  std::size_t stock = whole_stock();
  for (const Point letter : head) {
    assert(has(stock, letter));
    for (Point lower = 0; lower < letter; ++lower) {
      if (has(stock, lower)) first += ways_[stock - strides_[lower]];
    }
    stock -= strides_[letter];
  }
  return {first, ways_[stock]};
}

std::vector<Point> Strings::string(std::uint64_t number) const {
  assert(number < ways_.back());
  std::vector<Point> result;
  for (std::size_t stock = whole_stock(); stock != 0; stock -= strides_[result.back()]) {
    for (Point& letter = result.emplace_back(0);; ++letter) {
      const std::uint64_t ways = has(stock, letter) ? ways_[stock - strides_[letter]] : 0;
      if (number < ways) break;
      number -= ways;
    }
  }
  return result;
}

void Strings::for_each_head(std::size_t length,
                            const std::function<void(std::span<const Point>)>& visit) const {
  std::vector<Point> head;
  const auto extend = [&](const auto& self, std::size_t stock) -> void {
    if (head.size() == length) return visit(head);
    for (Point letter = 0; letter < letters(); ++letter) {
      if (!has(stock, letter)) continue;
      head.push_back(letter);
      self(self, stock - strides_[letter]);
      head.pop_back();
    }
  };
  extend(extend, whole_stock());
}

// The endings after a head depend only on the stock that it leaves, so most are copied.
void Strings::mark_endings(Point letter, simd::Bits* bits, const simd::RunOps& runs) const {
  constexpr std::uint64_t unmet = UINT64_MAX;
  std::vector<std::uint64_t> met_at(ways_.size(), unmet);
  const auto mark = [&](const auto& self, std::size_t stock, std::uint64_t first) -> void {
    if (!has(stock, letter)) return;
    if (met_at[stock] != unmet) return runs.add_run(bits, first, bits, met_at[stock], ways_[stock]);
    met_at[stock] = first;
    if (ways_[stock] == 1) {
      bits[first / 64] |= simd::Bits{1} << first % 64;
      return;
    }
    for (Point next = 0; next < letters(); ++next) {
      if (!has(stock, next)) continue;
      self(self, stock - strides_[next], first);
      first += ways_[stock - strides_[next]];
    }
  };
  mark(mark, whole_stock(), 0);
}

}  // namespace libgroup::detail::space::shift
