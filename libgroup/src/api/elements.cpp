#include <libgroup/elements.hpp>

#include <utility>

namespace libgroup {

Elements::Iterator Elements::begin() const {
  Iterator first;
  first.chain_ = chain_;
  return first;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a range's end is a member
Elements::Iterator Elements::end() const { return {}; }

// A group may have a million levels, of which no listing ever reaches more than a few dozen.
bool Elements::Iterator::add_wheel(const StabiliserChain& chain) {
  for (std::size_t level = wheels_.empty() ? chain.length() : wheels_.back().level; level-- > 0;) {
    if (chain.orbit_size(level) == 1) continue;
    wheels_.push_back({level, chain.orbit(level)});
    return true;
  }
  return false;
}

Elements::Iterator& Elements::Iterator::operator++() {
  if (!chain_) return *this;
  std::size_t turning = 0;
  for (;; ++turning) {
    if (turning == wheels_.size() && !add_wheel(*chain_)) return *this = {};
    if (++wheels_[turning].digit < wheels_[turning].orbit.size()) break;
  }
  Wheel& wheel = wheels_[turning];
  if (wheel.digit <= wheel.representatives.size()) {
    element_ = wheel.representatives[wheel.digit - 1] * wheel.above;
  } else {
    constexpr std::size_t kept_images = std::size_t{1} << 20;
    Permutation representative = chain_->transversal(wheel.level, wheel.orbit[wheel.digit]);
    element_ = representative * wheel.above;
    const bool next = wheel.digit == wheel.representatives.size() + 1;
    if (next && wheel.digit * representative.degree() <= kept_images)
      wheel.representatives.push_back(std::move(representative));
  }
  for (std::size_t faster = 0; faster < turning; ++faster) {
    wheels_[faster].digit = 0;
    wheels_[faster].above = element_;
  }
  return *this;
}

Elements::Iterator Elements::Iterator::operator++(int) {
  Iterator before = *this;
  ++*this;
  return before;
}

}  // namespace libgroup
