#include "chain/transversal.hpp"

#include <algorithm>

#include <utility>

namespace libgroup::detail::chain {

void Transversal::add_generators(std::span<Perm> generators) {
  for (Perm& generator : generators)
    add_label(generators_.emplace_back(std::make_shared<const Perm>(std::move(generator))));

  divisions_ = 0;
  regrow_tree();
}

Transversal Transversal::from(Point base) const {
  Transversal other{base, degree()};
  other.generators_ = generators_;
  other.share_labels(*this);
  other.regrow_tree();
  return other;
}

void Transversal::regrow_tree() {
  // A path that is too long becomes a label, which multiplies the reach of short paths.
  for (Point deep = no_point; (deep = grow(labels() + 4)) != no_point;) {
    add_label(std::make_shared<const Perm>(representative(deep)));
  }
}

void Transversal::expect_divisions(std::size_t count, std::size_t spare_bytes) {
  divisions_ += count;
  while (detours() != 0 && speed_up(spare_bytes)) {
  }
}

bool Transversal::speed_up(std::size_t& spare_bytes) {
  // In multiplications. Writing a permutation to fresh memory costs about two more.
  const std::size_t wasted = divisions_ * detours() / size();
  const std::size_t spare_perms = spare_bytes / (degree() * sizeof(Point));
  if (wasted > 3 * size() && size() <= spare_perms) {
    flatten();
    return true;
  }
  const std::size_t shortcuts = labels() / 2 + 1;
  const std::size_t each = detours() / size() + 8;
  if (wasted <= 3 * shortcuts * each || 2 * shortcuts > spare_perms || 16 * shortcuts >= size()) {
    return false;
  }
  spare_bytes -= 2 * shortcuts * degree() * sizeof(Point);
  add_shortcuts(shortcuts);
  return true;
}

void Transversal::add_shortcuts(std::size_t count) {
  std::vector<Perm> paths;  // to points spread over the deeper half
  for (std::size_t i = 0; i < count; ++i) {
    paths.push_back(representative(orbit()[size() - 1 - i * size() / (2 * count)]));
  }
  for (Perm& path : paths) add_label(std::make_shared<const Perm>(std::move(path)));
  regrow_tree();
}

}  // namespace libgroup::detail::chain
