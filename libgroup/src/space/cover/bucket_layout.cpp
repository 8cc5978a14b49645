#include "space/cover/bucket_layout.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "support/parallel.hpp"

namespace libgroup::detail::space::cover {

LimbChoice read_limb_choice(RecordReader& in, const Ranker& group) {
  LimbChoice choice;
  for (std::vector<std::uint32_t>* const ranks : {&choice.subgroup, &choice.leaders}) {
    ranks->resize(in.number());
    for (std::uint32_t& rank : *ranks) {
      std::vector<Point> images = in.list<Point>();
      rank = group.sift(images);
    }
  }
  return choice;
}

void BucketLayout::describe(Record& record) const {
  const auto put = [&](const BaseImages& images) {
    put_list(record, std::span{images}.first(group_.length()));
  };
  record.push_back(maps_.size());
  for (std::size_t k = 0; k < maps_.size(); ++k) put(group_.images(rank_of_[k]));
  record.push_back(limbs());
  for (const BaseImages& leader : leaders_) put(leader);
}

BucketLayout::BucketLayout(const Ranker& group, const LimbChoice& choice)
    : group_(group), slot_of_(group.size()), rank_of_(group.size() / choice.subgroup.size() * 64) {
  const std::vector<std::uint32_t>& subgroup = choice.subgroup;
  const std::size_t length = group.length();
  std::vector<Point> members;  // the base images of all of K
  for (const std::uint32_t rank : subgroup) {
    std::copy_n(group.images(rank).begin(), length, std::back_inserter(members));
  }
  std::vector<Point> images;
  const auto for_each_product = [&](std::uint32_t factor, const auto& visit) {
    images = members;
    group.divide(images, group.inverse(factor));
    for (std::size_t k = 0; k < subgroup.size(); ++k) {
      visit(k, group.sift(std::span{images}.subspan(k * length, length)));
    }
  };

  std::vector<bool> placed(group.size());
  for (std::uint32_t least = 0; limbs() * subgroup.size() < group.size();) {
    while (placed[least]) ++least;
    const std::uint32_t leader = choice.leaders.empty() ? least : choice.leaders.at(limbs());
    for_each_product(leader, [&](std::size_t k, std::uint32_t rank) {
      placed[rank] = true;
      slot_of_[rank] = static_cast<simd::Slot>(limbs() * 64 + k);
      rank_of_[slot_of_[rank]] = rank;
    });
    leaders_.push_back(group.images(leader));
  }

  for (const std::uint32_t factor : subgroup) {
    simd::BitPermutation& map = maps_.emplace_back();
    std::iota(map.begin(), map.end(), 0);  // Bits past |K| stay put, and so stay clear.
    for_each_product(factor, [&](std::size_t k, std::uint32_t rank) {
      map[k] = static_cast<std::uint8_t>(slot_of_[rank]);
    });
  }
}

void BucketLayout::compose(const simd::Slot* first, const simd::Slot* second,
                           simd::Slot* out) const {
  const std::size_t count = limbs();
  for (std::size_t u = 0; u < count; ++u) out[u] = multiply(first[u], second);
}

// An element is its deeper digits times its first nonzero one. Only single digits are sifted.
const std::vector<simd::Slot>& BucketLayout::cached_row(std::uint32_t rank, RowCache& cache) const {
  std::vector<simd::Slot>& row = cache[rank];
  if (!row.empty()) return row;
  row.resize(limbs());
  std::uint32_t first = 0;
  for (std::uint32_t level = 0, span = 1; first == 0 && rank != 0; ++level) {
    span *= group_.radix(level);
    first = rank % span;
  }
  if (first != rank) {
    compose(cached_row(rank - first, cache).data(), cached_row(first, cache).data(), row.data());
    return row;
  }
  const std::uint32_t undo = group_.inverse(rank);
  for (std::size_t u = 0; u < limbs(); ++u) row[u] = slot_of_[group_.quotient(leaders_[u], undo)];
  return row;
}

Buffer<simd::Slot> BucketLayout::rows(std::span<const std::uint32_t> ranks,
                                      const Budget& budget) const {
  // Halving the digits leaves about 2 sqrt |H| rows to cache, and one product for each of the rest.
  std::uint32_t split = 1;
  for (std::size_t level = 0; std::uint64_t{split} * split * 4 < group_.size(); ++level) {
    split *= group_.radix(level);
  }
  RowCache cache(group_.size());
  for (const std::uint32_t rank : ranks) {
    cached_row(rank % split, cache);
    cached_row(rank - rank % split, cache);
  }
  Buffer<simd::Slot> result{ranks.size() * limbs()};
  parallel_ranges(budget, ranks.size(), 1 + 200000 / limbs(), [&](auto begin, auto end, auto) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t low = ranks[i] % split;
      compose(cache[ranks[i] - low].data(), cache[low].data(), &result[i * limbs()]);
    }
  });
  return result;
}

}  // namespace libgroup::detail::space::cover
