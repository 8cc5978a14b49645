// One bit for each state of some buckets, in memory or in a scratch file.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "bfs/placement.hpp"
#include "support/buffer.hpp"
#include "support/file.hpp"

namespace libgroup::detail::bfs {

/// Threads may work on different buckets at once.
class Bitmap {
 public:
  /// All zeros, for this rank's share. Throws IoError.
  Bitmap(const space::Shape& shape, const Placement& placement)
      : share_(placement.share(shape)),
        limbs_(shape.limbs),
        memory_(placement.on_disk() ? 0 : share_.size() * limbs_) {
    if (!placement.on_disk()) return;
    file_.emplace(File::scratch(placement.scratch, "a bitmap in " + placement.scratch.string()));
    file_->reserve(share_.size() * limbs_ * sizeof(simd::Bits));
  }

  /// The first bucket of the share. Null on disk.
  [[nodiscard]] simd::Bits* memory() { return memory_.data(); }

  /// The limbs of some buckets: where they lie in memory, or else read into `spare`.
  simd::Bits* load(BucketRange buckets, simd::Bits* spare) {
    if (!file_) return memory_.data() + offset(buckets);
    file_->read(offset(buckets) * sizeof(simd::Bits),
                std::as_writable_bytes(std::span{spare, buckets.size() * limbs_}));
    return spare;
  }

  /// Makes changes to what `load` gave last.
  void store(BucketRange buckets, const simd::Bits* limbs) {
    if (file_)
      file_->write(offset(buckets) * sizeof(simd::Bits),
                   std::as_bytes(std::span{limbs, buckets.size() * limbs_}));
  }

 private:
  [[nodiscard]] std::size_t offset(BucketRange buckets) const {
    return (buckets.first - share_.first) * limbs_;
  }

  BucketRange share_;
  std::size_t limbs_;
  Buffer<simd::Bits> memory_;
  std::optional<File> file_;
};

}  // namespace libgroup::detail::bfs
