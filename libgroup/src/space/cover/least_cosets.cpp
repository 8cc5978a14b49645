#include "space/cover/least_cosets.hpp"

#include <array>
#include <bit>

#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {
namespace {

// Most cosets lose to one of the first few symmetries, so an element is never multiplied out.
template <class Element>
bool is_least(const Element& element, std::size_t levels, const SymmetryAction& symmetries) {
  const auto image = [&](std::size_t s, std::size_t i) {
    return symmetries.image(s, 0, element, i);
  };
  for (std::size_t s = 1; s < symmetries.size(); ++s) {
    std::size_t i = 0;
    while (i < levels && image(s, i) == image(0, i)) ++i;
    if (i < levels && image(s, i) < image(0, i)) return false;
  }
  return true;
}

}  // namespace

Perm coset_element(const Transversals& top, std::uint32_t rank) {
  std::array<const Perm*, 32> factors{};
  std::size_t count = 0;
  for (; rank != 0; ++count) {
    const auto radix = static_cast<std::uint32_t>(top[count].size());
    factors.at(count) = &top[count][rank % radix];
    rank /= radix;
  }
  Perm result = top.front().front();
  while (count > 0) map_points(result, factors[--count]->data());
  return result;
}

// An element is one for its high digits times one, from a table, for its low digits.
std::vector<std::uint32_t> least_cosets(const Transversals& top, const SymmetryAction& symmetries,
                                        const Budget& budget) {
  std::uint64_t cosets = 1;
  std::uint64_t lows = 1;
  for (const std::vector<Perm>& level : top) {
    cosets *= level.size();
    if (lows < 100) lows = cosets;
  }
  std::vector<Perm> low_elements;
  for (std::uint32_t rank = 0; rank < lows; ++rank)
    low_elements.push_back(coset_element(top, rank));

  std::vector<std::uint64_t> marks((cosets + 63) / 64);
  parallel_ranges(budget, cosets, 64 * lows, [&](std::uint64_t rank, std::uint64_t end, auto) {
    while (rank < end) {
      const Perm high = coset_element(top, static_cast<std::uint32_t>(rank));
      for (const Perm& low : low_elements) {
        const auto element = [&](Point point) { return low[high[point]]; };
        marks[rank / 64] |= std::uint64_t{is_least(element, top.size(), symmetries) ? 1U : 0U}
                            << (rank % 64);
        ++rank;
      }
    }
  });
  std::vector<std::uint32_t> ranks;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    for (std::uint64_t bits = marks[i]; bits != 0; bits &= bits - 1)
      ranks.push_back(static_cast<std::uint32_t>(64 * i) +
                      static_cast<std::uint32_t>(std::countr_zero(bits)));
  }
  return ranks;
}

}  // namespace libgroup::detail::space::cover
