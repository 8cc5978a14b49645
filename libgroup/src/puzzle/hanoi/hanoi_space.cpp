#include "puzzle/hanoi/hanoi_space.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include <libgroup/error.hpp>

#include "perm/factorisation.hpp"
#include "perm/perm.hpp"
#include "puzzle/hanoi/hanoi_graph.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle::hanoi {
namespace {

// Some consecutive discs, as the digits of a number.
struct Digits {
  std::uint32_t pegs = 0;
  std::size_t discs = 0;
  std::size_t values = 1;

  // As many of the discs as have at most `limit` values.
  static Digits fitting(std::size_t pegs, std::size_t discs, std::size_t limit) {
    Digits result{static_cast<std::uint32_t>(pegs), 0, 1};
    for (; result.discs < discs && result.values * pegs <= limit; ++result.discs)
      result.values *= pegs;
    return result;
  }

  void append_pegs(std::size_t value, space::StateVector& position) const {
    for (std::size_t i = 0; i < discs; ++i, value /= pegs)
      position.push_back(static_cast<Point>(value % pegs));
  }

  [[nodiscard]] std::size_t value(std::span<const Point> position) const {
    std::size_t result = 0;
    for (std::size_t i = discs; i-- > 0;) result = result * pegs + position[i];
    return result;
  }

  // Calls `visit(moved value, from, to)` for each move of these discs, and adds their pegs to
  // `occupied`, the pegs that smaller discs block.
  template <class Visit>
  void for_each_move(std::size_t value, simd::Bits& occupied, const Visit& visit) const {
    const simd::Bits all = ~simd::Bits{0} >> (64 - pegs);
    auto rest = static_cast<std::uint32_t>(value);
    for (std::size_t stride = 1; stride < values; stride *= pegs, rest /= pegs) {
      const simd::Bits free = all & ~occupied;
      if ((free & (free - 1)) == 0) return;
      const Point from = rest % pegs;
      if ((free >> from & 1U) == 0) continue;
      occupied |= simd::Bits{1} << from;
      for (simd::Bits targets = all & ~occupied; targets != 0; targets &= targets - 1) {
        const auto to = static_cast<Point>(std::countr_zero(targets));
        visit(value + to * stride - from * stride, from, to);
      }
    }
  }
};

class HanoiSpace final : public space::BucketSpace {
 public:
  HanoiSpace(std::array<Digits, 3> digits, space::Shape shape, const space::StateVector& root,
             const simd::SimdOps& simd)
      : bit_(digits[0]),
        limb_(digits[1]),
        bucket_(digits[2]),
        shape_(shape),
        simd_(simd),
        pairs_(peg_pairs(bit_.pegs)),
        clear_bits_(pairs_.size()),
        clear_limbs_(pairs_.size()),
        root_(state_of(root)) {
    std::map<std::size_t, simd::MaskedShift> shifts;
    for (std::size_t bit = 0; bit < bit_.values; ++bit) {
      simd::Bits occupied = 0;
      bit_.for_each_move(bit, occupied, [&](std::size_t moved, Point, Point) {
        simd::MaskedShift& shift = shifts[std::max(bit, moved) - std::min(bit, moved)];
        shift.distance = static_cast<unsigned>(std::max(bit, moved) - std::min(bit, moved));
        (moved < bit ? shift.up : shift.down) |= simd::Bits{1} << bit;
      });
      for_each_clear_pair(occupied,
                          [&](std::size_t pair) { clear_bits_[pair] |= simd::Bits{1} << bit; });
    }
    for (const auto& [distance, shift] : shifts) shifts_.push_back(shift);

    partners_.resize(pairs_.size() * limb_.values);
    for (std::size_t u = 0; u < limb_.values; ++u) {
      simd::Bits occupied = 0;
      limb_.for_each_move(u, occupied, [&](std::size_t moved, Point from, Point to) {
        partners_[hanoi_move(from, to) / 2 * limb_.values + u] = static_cast<std::uint16_t>(moved);
      });
      for_each_clear_pair(occupied, [&](std::size_t pair) {
        partners_[pair * limb_.values + u] = static_cast<std::uint16_t>(u);
        clear_limbs_[pair].push_back(static_cast<std::uint16_t>(u));
      });
    }
  }

  [[nodiscard]] space::Shape shape() const override { return shape_; }
  [[nodiscard]] space::State root() const override { return root_; }

  [[nodiscard]] space::StateVector position(space::State state) const override {
    space::StateVector result;
    bit_.append_pegs(state & 63U, result);
    limb_.append_pegs(space::slot_of(state) >> 6U, result);
    bucket_.append_pegs(space::bucket_of(state), result);
    return result;
  }

  [[nodiscard]] space::State locate(const space::StateVector& position) const override {
    return state_of(position);
  }

  [[nodiscard]] Record numbering() const override {
    return {static_cast<std::uint64_t>(space::Scheme::hanoi), limb_.values};
  }

  [[nodiscard]] Selector solved_at(std::vector<Point> points) const override {
    return [this, points, goal = position(root_)](std::size_t bucket, simd::Bits* limbs) {
      const auto matches = [&](const Digits& digits, std::size_t first, std::size_t value) {
        space::StateVector pegs;
        digits.append_pegs(value, pegs);
        return std::ranges::all_of(points, [&](Point disc) {
          return disc < first || disc >= first + digits.discs || pegs[disc - first] == goal[disc];
        });
      };
      std::fill_n(limbs, limb_.values, 0);
      if (!matches(bucket_, bit_.discs + limb_.discs, bucket)) return;
      simd::Bits bits = 0;
      for (std::size_t bit = 0; bit < bit_.values; ++bit)
        bits |= (matches(bit_, 0, bit) ? simd::Bits{1} : 0) << bit;
      for (std::size_t u = 0; u < limb_.values; ++u)
        limbs[u] = matches(limb_, bit_.discs, u) ? bits : 0;
    };
  }

  [[nodiscard]] std::optional<space::State> step(space::State state,
                                                 std::size_t step) const override {
    space::StateVector moved = position(state);
    if (!swap_top(moved, pairs_[step].first, pairs_[step].second)) return std::nullopt;
    return state_of(moved);
  }

  std::size_t expand(std::span<const space::State> states, space::State* out) const override {
    space::State* next = out;
    for (const space::State state : states) {
      simd::Bits occupied = 0;
      const auto move = [&](const Digits& digits, unsigned shift, std::size_t value) {
        digits.for_each_move(value, occupied, [&](std::size_t moved, Point, Point) {
          *next++ = state ^ (value ^ moved) << shift;
        });
      };
      move(bit_, 0, state & 63U);
      move(limb_, 6, space::slot_of(state) >> 6U);
      move(bucket_, 16, space::bucket_of(state));
    }
    return static_cast<std::size_t>(next - out);
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    out.push_back(bucket);
    simd::Bits occupied = 0;
    bucket_.for_each_move(bucket, occupied,
                          [&](std::size_t moved, Point, Point) { out.push_back(moved); });
  }

  void pull(std::size_t bucket, space::PullContext& context) const override {
    const std::size_t limbs = limb_.values;
    simd::Bits* const seen = context.seen;
    for (const simd::Bits* const ahead : context.ahead) {
      for (std::size_t u = 0; u < limbs; u += 8) __builtin_prefetch(ahead + u);
    }
    if (const simd::Bits* const own = context.source(bucket)) {
      simd_.shift(seen, own, limbs, shifts_);
      // The number of pairs is a multiple of 3 for 3 and 4 pegs, and three make a good pass.
      std::size_t pair = 0;
      for (; pair + 3 <= pairs_.size(); pair += 3) pull_pairs<3>(pair, own, seen);
      for (; pair < pairs_.size(); ++pair) pull_pairs<1>(pair, own, seen);
    }
    simd::Bits occupied = 0;
    bucket_.for_each_move(bucket, occupied, [&](std::size_t other, Point from, Point to) {
      const simd::Bits* const source = context.source(other);
      if (source == nullptr) return;
      const std::size_t pair = hanoi_move(from, to) / 2;
      const simd::Bits mask = clear_bits_[pair];
      for (const std::size_t u : clear_limbs_[pair]) seen[u] |= source[u] & mask;
    });
  }

 private:
  template <std::size_t Count>
  void pull_pairs(std::size_t first, const simd::Bits* own, simd::Bits* seen) const {
    const std::size_t limbs = limb_.values;
    const std::uint16_t* const partners = &partners_[first * limbs];
    std::array<simd::Bits, Count> masks{};
    std::copy_n(&clear_bits_[first], Count, masks.begin());
    for (std::size_t u = 0; u < limbs; ++u) {
      simd::Bits limb = seen[u];
      for (std::size_t i = 0; i < Count; ++i) limb |= own[partners[i * limbs + u]] & masks[i];
      seen[u] = limb;
    }
  }

  template <class Visit>
  void for_each_clear_pair(simd::Bits occupied, const Visit& visit) const {
    for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
      if (((occupied >> pairs_[pair].first | occupied >> pairs_[pair].second) & 1U) == 0)
        visit(pair);
    }
  }

  [[nodiscard]] space::State state_of(std::span<const Point> position) const {
    return space::make_state(bucket_.value(position.subspan(bit_.discs + limb_.discs)),
                             limb_.value(position.subspan(bit_.discs)) * 64 + bit_.value(position));
  }

  Digits bit_;
  Digits limb_;
  Digits bucket_;
  space::Shape shape_;
  const simd::SimdOps& simd_;
  std::vector<std::pair<Point, Point>> pairs_;
  std::vector<simd::MaskedShift> shifts_;
  // By pair of pegs: the bits and the limbs that have no disc of theirs on either,
  std::vector<simd::Bits> clear_bits_;
  std::vector<std::vector<std::uint16_t>> clear_limbs_;
  std::vector<std::uint16_t> partners_;  // and the limb that each limb's discs move to
  space::State root_;
};

}  // namespace

space::Candidates plan_hanoi_space(std::size_t pegs, const space::StateVector& root,
                                   const space::SpaceContext& context) {
  // A bucket is active for about as many levels as its diameter, so buckets are kept small.
  const std::size_t bucket_limbs = context.numbering.empty() ? 128 : context.numbering.back();
  const Integer states = raise(pegs, root.size());
  if (auto refusal = context.bitmap_shortfall(states, false)) return {.refusal = *refusal};
  const Digits bit = Digits::fitting(pegs, root.size(), 64);
  const Digits limb = Digits::fitting(pegs, root.size() - bit.discs, bucket_limbs);
  const Digits bucket =
      Digits::fitting(pegs, root.size() - bit.discs - limb.discs, SIZE_MAX / max_pegs);
  const space::Shape shape{.buckets = bucket.values,
                           .limbs = limb.values,
                           .bits = bit.values,
                           .states = states.get_ui(),
                           .steps = pegs * (pegs - 1) / 2};
  space::SpacePlan plan{
      shape, context.search_bytes(shape), 0,
      space::cost::hanoi_limb * static_cast<double>(shape.total_limbs() * shape.steps)};
  if (auto refusal = context.shortfall(plan.bytes, states)) return {.refusal = *refusal};
  if (shape.buckets >= no_point)
    return {.refusal = concat("a search of ", states, " states has too many buckets")};
  plan.build = [=, &simd = context.simd] {
    return std::make_unique<HanoiSpace>(std::array{bit, limb, bucket}, shape, root, simd);
  };
  return space::Candidates::only(std::move(plan));
}

}  // namespace libgroup::detail::puzzle::hanoi
