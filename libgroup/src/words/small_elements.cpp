#include "words/small_elements.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "chain/orbits.hpp"

namespace libgroup::detail::words {
namespace {

class Pool {
 public:
  explicit Pool(std::span<const Perm> moves) : orbit_bits_(moves.front().size()) {
    std::size_t number = 0;
    for (const chain::Orbit& orbit : chain::moved_orbits(moves)) {
      for (const Point point : orbit) orbit_bits_[point] = std::uint64_t{1} << (number % 64);
      ++number;
    }
  }

  // The word is only worked out if its length before reduction would be an improvement.
  template <class Spell>
  void offer(const Perm& perm, std::uint64_t length, const Spell& spell) {
    constexpr std::uint64_t longest = 2000;
    Kind kind;
    for (Point point = 0; point < perm.size(); ++point) {
      kind.first += perm[point] != point ? 1U : 0U;
      kind.second |= perm[point] != point ? orbit_bits_[point] : 0;
    }
    if (kind.first == 0 || length > longest) return;
    const auto [place, is_new] = numbers_.emplace(kind, members_.size());
    if (is_new) members_.push_back({kind, spell()});
    if (!is_new && length < members_[place->second].element.length)
      members_[place->second].element = spell();
  }

  // The best of a few, by length times support.
  const WordElement& draw(Random& random) const {
    const Member* best = nullptr;
    for (std::uint64_t draws = 1 + below(random, std::bit_width(members_.size()) * 3); draws > 0;
         --draws) {
      const Member& member = members_[below(random, members_.size())];
      if (best == nullptr ||
          member.kind.first * member.element.length < best->kind.first * best->element.length)
        best = &member;
    }
    return best->element;
  }

  [[nodiscard]] std::vector<WordElement> smallest() const {
    constexpr std::size_t for_each_orbit = 2;
    std::array<std::size_t, 64> taken{};
    std::vector<WordElement> result;
    for (const auto& [kind, number] : numbers_) {
      bool wanted = false;
      for (std::size_t bit = 0; bit < 64; ++bit)
        wanted = ((kind.second >> bit & 1U) != 0 && taken.at(bit)++ < for_each_orbit) || wanted;
      if (wanted) result.push_back(members_[number].element);
    }
    return result;
  }

 private:
  using Kind = std::pair<std::size_t, std::uint64_t>;  // the points and the orbits that it moves
  struct Member {
    Kind kind;
    WordElement element;
  };

  std::vector<std::uint64_t> orbit_bits_;
  std::map<Kind, std::size_t> numbers_;
  std::vector<Member> members_;
};

}  // namespace

std::vector<WordElement> find_small_elements(std::span<const WordElement> ball,
                                             std::span<const Perm> moves, const WordMetric& metric,
                                             std::size_t tries, Random& random,
                                             const Budget& budget) {
  Pool pool{moves};
  for (const WordElement& element : ball)
    pool.offer(element.perm, element.length, [&] { return element; });
  for (; tries > 0; --tries) {
    budget.check_stop();
    const WordElement a = pool.draw(random);
    const WordElement b = pool.draw(random);
    const WordElement& by = ball[below(random, 1 + below(random, ball.size()))];
    const Perm moved = conjugate(b.perm, by.perm);
    const auto spell_moved = [&] {
      return metric.product(metric.product(metric.inverse(by), b), by);
    };
    const std::uint64_t length = a.length + b.length + 2 * by.length;
    pool.offer(commutator(a.perm, moved), 2 * length, [&] {
      const WordElement other = spell_moved();
      return metric.product(metric.inverse(metric.product(other, a)), metric.product(a, other));
    });
    const Perm both = product(a.perm, moved);
    const std::uint64_t exponent = 1 + below(random, 6);
    pool.offer(power(both, static_cast<std::int64_t>(exponent)), exponent * length, [&] {
      const WordElement once = metric.product(a, spell_moved());
      WordElement result = once;
      for (std::uint64_t i = 1; i < exponent; ++i) result = metric.product(result, once);
      return result;
    });
  }
  return pool.smallest();
}

}  // namespace libgroup::detail::words
