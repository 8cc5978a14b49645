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
  record.push_back(width_);
  for (std::size_t k = 0; k < width_; ++k) put(group_.images(rank_of_[k]));
  record.push_back(lines());
  for (const BaseImages& leader : leaders_) put(leader);
}

BucketLayout::BucketLayout(const Ranker& group, const LimbChoice& choice)
    : group_(group),
      width_(choice.subgroup.size()),
      stride_(static_cast<std::uint32_t>((width_ + 63) / 64 * 64)),
      slot_of_(group.size()),
      rank_of_(group.size() / width_ * stride_) {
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
  for (std::uint32_t least = 0; lines() * subgroup.size() < group.size();) {
    while (placed[least]) ++least;
    const std::uint32_t leader = choice.leaders.empty() ? least : choice.leaders.at(lines());
    for_each_product(leader, [&](std::size_t k, std::uint32_t rank) {
      placed[rank] = true;
      slot_of_[rank] = static_cast<std::uint32_t>(lines() * stride_ + k);
      rank_of_[slot_of_[rank]] = rank;
    });
    leaders_.push_back(group.images(leader));
  }

  if (width_ > 64) return;
  for (const std::uint32_t factor : subgroup) {
    simd::BitPermutation& map = maps_.emplace_back();
    std::iota(map.begin(), map.end(), 0);  // Bits past |K| stay put, and so stay clear.
    for_each_product(factor, [&](std::size_t k, std::uint32_t rank) {
      map[k] = static_cast<std::uint8_t>(slot_of_[rank]);
    });
  }
}

void BucketLayout::put(std::size_t slot, std::size_t line, simd::Slot* row) const {
  if (maps_.empty()) {
    row[2 * line] = static_cast<simd::Slot>(slot / stride_);
    row[2 * line + 1] = static_cast<simd::Slot>(slot % stride_);
  } else {
    row[line] = static_cast<simd::Slot>(slot);
  }
}

void BucketLayout::compose(const simd::Slot* first, const simd::Slot* second,
                           simd::Slot* out) const {
  const std::size_t count = lines();
  if (maps_.empty()) {
    for (std::size_t u = 0; u < count; ++u)
      put(rotate(first[2 * u] * stride_ + first[2 * u + 1], second), u, out);
  } else {
    for (std::size_t u = 0; u < count; ++u) out[u] = multiply(first[u], second);
  }
}

Conjugation BucketLayout::conjugation(const Perm& conjugator) const {
  const std::span<const Point> base = std::span{group_.base()}.first(group_.length());
  const Perm preimages = product({base.begin(), base.end()}, inverse(conjugator));
  bool central = true;
  Perm images;
  const auto image = [&](std::size_t from) {
    group_.divide(images = preimages, group_.inverse(rank(from)));
    map_points(images, conjugator.data());
    const auto result = static_cast<simd::Slot>(slot(group_.sift(images)));
    central = central && result == from;
    return result;
  };
  Conjugation result{{}, maps_};
  for (std::size_t u = 0; u < lines(); ++u) result.row.push_back(image(u * 64));
  for (std::size_t k = 0; k < width_; ++k) {
    const simd::Slot moved = image(k);
    for (std::size_t m = 0; m < width_; ++m) result.maps[m][k] = maps_[m][moved];
  }
  return central ? Conjugation{} : result;
}

// An element is its deeper digits times its first nonzero one. Only single digits are sifted.
const std::vector<simd::Slot>& BucketLayout::cached_row(std::uint32_t rank, RowCache& cache) const {
  std::vector<simd::Slot>& row = cache[rank];
  if (!row.empty()) return row;
  row.resize(row_length());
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
  for (std::size_t u = 0; u < lines(); ++u)
    put(slot_of_[group_.quotient(leaders_[u], undo)], u, row.data());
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
  Buffer<simd::Slot> result{ranks.size() * row_length()};
  parallel_ranges(budget, ranks.size(), 1 + 200000 / lines(), [&](auto begin, auto end, auto) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t low = ranks[i] % split;
      compose(cache[ranks[i] - low].data(), cache[low].data(), &result[i * row_length()]);
    }
  });
  return result;
}

}  // namespace libgroup::detail::space::cover
