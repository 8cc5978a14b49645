#include "space/cascade/bucket_classes.hpp"

#include <algorithm>
#include <set>

#include "backtrack/automorphisms.hpp"

namespace libgroup::detail::space::cascade {
namespace {

Perm relabelling(const StateVector& root, const Perm& symmetry) {
  Perm relabel(std::ranges::max(root) + 1);
  for (Point point = 0; point < root.size(); ++point) relabel[root[point]] = root[symmetry[point]];
  return relabel;
}

}  // namespace

std::vector<Perm> piece_symmetries(const Steps& steps, const StateVector& root,
                                   std::span<const ranked::PieceOrbit> pieces) {
  constexpr std::size_t most = 48;
  const std::vector<OrbitMoves> plain =
      orbit_moves(steps, root, pieces, std::vector<Perm>{identity(root.size())});
  const auto suits = [&](const Perm& symmetry, std::size_t i) {
    const auto images = ranked::map_pieces(pieces[i], symmetry, relabelling(root, symmetry));
    if (!images) return false;
    OrbitMoves moves = plain[i];
    moves.add(*images);
    return moves.twists_alike() == plain[i].twists_alike();
  };
  std::vector<Perm> result;
  std::set<Perm> on_steps;
  for (backtrack::Automorphism& found : backtrack::find_automorphisms(steps, root.size(), root)) {
    if (!std::ranges::all_of(identity(pieces.size()),
                             [&](Point i) { return suits(found.points, i); }))
      continue;
    result.push_back(std::move(found.points));
    on_steps.emplace(found.steps.begin(), found.steps.end());
  }
  // One is listed for each way to permute the steps, and a product may be listed by one that does
  // not suit.
  bool closed = result.size() <= most;
  for (const Perm& a : on_steps)
    closed = closed && std::ranges::all_of(on_steps, [&](const Perm& b) {
               return on_steps.contains(product(a, b));
             });
  return closed ? result : std::vector<Perm>{identity(root.size())};
}

std::vector<OrbitMoves> orbit_moves(const Steps& steps, const StateVector& root,
                                    std::span<const ranked::PieceOrbit> pieces,
                                    std::span<const Perm> symmetries) {
  std::vector<Perm> columns = steps.perms;
  if (steps.directed) columns.insert(columns.end(), steps.inverses.begin(), steps.inverses.end());
  columns.push_back(identity(root.size()));
  std::vector<OrbitMoves> orbits;
  for (const ranked::PieceOrbit& orbit : pieces) {
    OrbitMoves& moves = orbits.emplace_back(orbit);
    for (const Perm& symmetry : symmetries) {
      for (const Perm& column : columns)
        moves.add(ranked::map_pieces(orbit, product(column, symmetry), relabelling(root, symmetry))
                      .value());
    }
  }
  return orbits;
}

BucketClasses::BucketClasses(const Cascade& cascade, std::size_t cut, MoveNumbers moves,
                             std::size_t symmetries)
    : size_(cascade.size(0, cut).get_ui()) {
  if (symmetries == 1) return;
  images_.reserve(size_);
  for (std::uint32_t bucket = 0; bucket < size_; ++bucket) {
    Image least{bucket, 0};
    for (std::uint32_t symmetry = 1; symmetry < symmetries; ++symmetry) {
      const std::uint32_t image =
          cascade.follow(0, cut, {bucket, cascade.first_letter(moves.alone(symmetry))}).value;
      if (image < least.number) least = {image, symmetry};
    }
    images_.push_back({least.symmetry == 0 ? static_cast<std::uint32_t>(buckets_.size())
                                           : images_[least.number].number,
                       least.symmetry});
    if (least.symmetry == 0) buckets_.push_back(bucket);
  }
  size_ = buckets_.size();
}

}  // namespace libgroup::detail::space::cascade
