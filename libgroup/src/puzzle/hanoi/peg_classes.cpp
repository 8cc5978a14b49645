#include "puzzle/hanoi/peg_classes.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "puzzle/hanoi/hanoi_graph.hpp"

namespace libgroup::detail::puzzle::hanoi {

std::size_t PegClasses::count(const Digits& discs, std::size_t spare_pegs) {
  std::vector<std::size_t> ways(spare_pegs + 1);  // by the number of spare pegs met
  ways[0] = 1;
  for (std::size_t disc = 0; disc < discs.discs; ++disc) {
    for (std::size_t met = spare_pegs + 1; met-- > 0;)
      ways[met] = ways[met] * (discs.pegs - spare_pegs + met) + (met > 0 ? ways[met - 1] : 0);
  }
  return std::reduce(ways.begin(), ways.end());
}

// The placements grow from the largest disc down, in the order of their values. Each carries the
// symmetry that sorts the spare pegs that it has met, and keeps the others in order.
PegClasses::PegClasses(const Digits& discs, const std::vector<Point>& spare)
    : symmetries_(peg_permutations(discs.pegs, spare)) {
  struct Order {
    std::size_t met;
    std::uint32_t symmetry;
    auto operator<=>(const Order&) const = default;
  };
  std::vector<Order> orders{{0, 0}};
  std::map<Order, std::uint32_t> numbers{{orders.front(), 0}};
  std::vector<std::uint32_t> after;  // by order, then peg
  for (std::size_t i = 0; i < orders.size(); ++i) {
    for (Point peg = 0; peg < discs.pegs; ++peg) {
      Order next = orders[i];
      Perm images = symmetries_[next.symmetry];
      const auto at =
          static_cast<std::size_t>(std::ranges::find(spare, images[peg]) - spare.begin());
      if (at >= next.met && at < spare.size()) {
        Perm shift = identity(discs.pegs);
        for (std::size_t j = next.met; j <= at; ++j)
          shift[spare[j]] = spare[j == at ? next.met : j + 1];
        images = product(images, shift);
        next = {next.met + 1,
                static_cast<std::uint32_t>(std::ranges::lower_bound(symmetries_, images) -
                                           symmetries_.begin())};
      }
      const auto [entry, is_new] = numbers.emplace(next, orders.size());
      if (is_new) orders.push_back(next);
      after.push_back(entry->second);
    }
  }

  images_.resize(discs.values);  // at first each image's value, and the number of its order
  for (std::size_t known = 1; known < discs.values; known *= discs.pegs) {
    for (std::size_t value = known; value-- > 0;) {
      const Image larger = images_[value];
      for (Point peg = 0; peg < discs.pegs; ++peg) {
        const std::uint32_t order = after[larger.symmetry * discs.pegs + peg];
        images_[value * discs.pegs + peg] = {
            larger.number * discs.pegs + symmetries_[orders[order].symmetry][peg], order};
      }
    }
  }
  // A representative is the least value of its class.
  for (std::uint32_t value = 0; value < discs.values; ++value) {
    Image& image = images_[value];
    const bool represents = image.number == value;
    image = {represents ? static_cast<std::uint32_t>(values_.size()) : images_[image.number].number,
             orders[image.symmetry].symmetry};
    if (represents) values_.push_back(value);
  }
}

}  // namespace libgroup::detail::puzzle::hanoi
