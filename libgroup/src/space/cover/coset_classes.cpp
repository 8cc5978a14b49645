#include "space/cover/coset_classes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "backtrack/automorphisms.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {

CosetClasses::CosetClasses(std::vector<Point> base, const Transversals& top,
                           const std::vector<Perm>& symmetries, const Budget& budget)
    : degree_(symmetries.front().size()),
      count_(symmetries.size()),
      base_(std::move(base)),
      preimages_(base_.size() * count_) {
  for (std::size_t s = 0; s < count_; ++s) {
    symmetries_.insert(symmetries_.end(), symmetries[s].begin(), symmetries[s].end());
    const Perm undo = inverse(symmetries[s]);
    for (std::size_t i = 0; i < base_.size(); ++i) preimages_[i * count_ + s] = undo[base_[i]];
  }
  std::uint64_t cosets = 1;
  for (const std::vector<Perm>& elements : top) {
    Level level{elements, std::vector<std::uint32_t>(degree_), std::vector<Perm>(degree_)};
    for (std::uint32_t digit = 0; digit < elements.size(); ++digit) {
      const Point image = elements[digit][base_[levels_.size()]];
      level.digit[image] = digit;
      level.undo[image] = inverse(elements[digit]);
    }
    levels_.push_back(std::move(level));
    cosets *= elements.size();
  }
  mark_representatives(cosets, budget);
  for (const std::uint64_t limb : marks_) {
    const auto first = static_cast<std::uint32_t>(64 * before_.size());
    before_.push_back(static_cast<std::uint32_t>(ranks_.size()));
    for (std::uint64_t bits = limb; bits != 0; bits &= bits - 1) {
      ranks_.push_back(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }
}

// The first level is the lowest digit, and the last factor.
Perm CosetClasses::element(std::uint32_t rank) const {
  std::array<const Perm*, 32> factors{};
  std::size_t count = 0;
  for (; rank != 0; ++count) {
    const auto radix = static_cast<std::uint32_t>(levels_[count].elements.size());
    factors.at(count) = &levels_[count].elements[rank % radix];
    rank /= radix;
  }
  Perm result = identity(degree_);
  while (count > 0) map_points(result, factors[--count]->data());
  return result;
}

// Most cosets lose to one of the first few symmetries, so an element is never multiplied out: it is
// one for its high digits and one, from a table, for its low digits.
void CosetClasses::mark_representatives(std::uint64_t cosets, const Budget& budget) {
  std::uint64_t lows = 1;
  for (std::size_t i = 0; i < levels_.size() && lows < 100; ++i) lows *= levels_[i].elements.size();
  std::vector<Perm> low_elements;
  for (std::uint32_t rank = 0; rank < lows; ++rank) low_elements.push_back(element(rank));

  marks_.resize((cosets + 63) / 64);
  parallel_ranges(budget, cosets, 64 * lows, [&](std::uint64_t rank, std::uint64_t end, auto) {
    while (rank < end) {
      const Perm high = element(static_cast<std::uint32_t>(rank));
      for (const Perm& low : low_elements) {
        const auto image = [&](Point point) { return low[high[point]]; };
        bool least = true;
        for (std::size_t s = 1; least && s < count_; ++s) {
          std::size_t i = 0;
          while (i < levels_.size() && conjugate_image(s, i, image) == image(base_[i])) ++i;
          least = i == levels_.size() || conjugate_image(s, i, image) > image(base_[i]);
        }
        marks_[rank / 64] |= std::uint64_t{least ? 1U : 0U} << (rank % 64);
        ++rank;
      }
    }
  });
}

void CosetClasses::minimisers(const Perm& element, std::vector<std::uint16_t>& out) const {
  out.resize(count_);
  std::iota(out.begin(), out.end(), 0);
  const auto image = [&](Point point) { return element[point]; };
  for (std::size_t i = 0; i < levels_.size() && out.size() > 1; ++i) {
    backtrack::keep_least(
        out, [&](std::size_t symmetry) { return conjugate_image(symmetry, i, image); });
  }
}

std::uint32_t CosetClasses::split(const Perm& element, std::size_t symmetry,
                                  std::span<Point> images) const {
  for (std::size_t i = 0; i < images.size(); ++i) {
    images[i] = conjugate_image(symmetry, i, [&](Point point) { return element[point]; });
  }
  std::uint64_t rank = 0;
  std::uint64_t stride = 1;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    rank += stride * levels_[i].digit[images[i]];
    stride *= levels_[i].elements.size();
    map_points(images.subspan(i + 1), levels_[i].undo[images[i]].data());
  }
  const std::uint64_t lower = (std::uint64_t{1} << (rank % 64)) - 1;
  return before_[rank / 64] + static_cast<std::uint32_t>(std::popcount(marks_[rank / 64] & lower));
}

}  // namespace libgroup::detail::space::cover
