#include "space/cascade/place_order.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "space/cascade/cascade.hpp"

namespace libgroup::detail::space::cascade {
namespace {

std::size_t breakpoints(const Perm& order, std::span<const Perm> moves) {
  std::array<Point, max_places> index{};
  for (Point i = 0; i < order.size(); ++i) index[order[i]] = i;
  std::size_t count = 0;
  for (const Perm& move : moves) {
    for (std::size_t i = 1; i < order.size(); ++i) {
      const Point gap = index[move[order[i]]] - index[move[order[i - 1]]];
      count += gap == 1 || gap + 1 == 0 ? 0 : 1;
    }
  }
  return count;
}

// Each place stands in the first cycle that moves it. A cycle is entered at a random place.
Perm by_cycles(std::span<const Perm> elements, Random& random) {
  Perm order;
  std::vector<bool> listed(elements.front().size());
  const auto add = [&](Point place) {
    if (!listed[place]) order.push_back(place);
    listed[place] = true;
  };
  for (const Perm& element : elements) {
    for_each_cycle(element, [&](std::span<const Point> cycle) {
      const std::size_t start = below(random, cycle.size());
      for (std::size_t i = 0; i < cycle.size(); ++i) add(cycle[(start + i) % cycle.size()]);
    });
  }
  for (Point place = 0; place < listed.size(); ++place) add(place);
  return order;
}

Perm changed(Perm order, Random& random) {
  std::array<Perm::iterator, 3> cuts;
  for (auto& cut : cuts)
    cut = order.begin() + static_cast<std::ptrdiff_t>(below(random, order.size() + 1));
  std::ranges::sort(cuts);
  if (below(random, 2) == 0) std::reverse(cuts[0], cuts[1]);
  if (below(random, 2) == 0) std::rotate(cuts[0], cuts[1], cuts[2]);
  return order;
}

}  // namespace

ranked::Places ordered_places(const ranked::PieceOrbit& orbit, std::span<const Perm> moves,
                              Random& random) {
  constexpr std::size_t starts = 300;
  constexpr std::size_t most_changes = 10000;
  constexpr std::size_t most_work = 4000000;
  std::vector<Perm> on_places;
  for (const Perm& move : moves) {
    Perm& images = on_places.emplace_back();
    for (const ranked::PieceImage& image : ranked::move_pieces(orbit, move))
      images.push_back(static_cast<Point>(image.place));
  }
  Perm best = identity(orbit.places.size());
  std::size_t fewest = breakpoints(best, on_places);
  const auto consider = [&](Perm order) {
    const std::size_t count = breakpoints(order, on_places);
    if (count > fewest) return;
    fewest = count;
    best = std::move(order);
  };
  const auto any_move = [&] { return on_places[below(random, on_places.size())]; };
  for (std::size_t i = 0; i < starts; ++i) {
    std::vector<Perm> elements{any_move(), any_move(), any_move(), any_move()};
    if (i % 2 == 1) elements.front() = product(any_move(), elements.front());
    consider(by_cycles(elements, random));
  }
  for (std::size_t i = std::min(most_changes, most_work / (best.size() * moves.size())); i > 0; --i)
    consider(changed(best, random));
  ranked::Places places;
  for (const Point place : best) places.push_back(orbit.places[place]);
  return places;
}

}  // namespace libgroup::detail::space::cascade
