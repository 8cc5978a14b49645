// One bit for each state of some blocks, in memory or in a scratch file.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "bfs/placement.hpp"
#include "support/buffer.hpp"
#include "support/file.hpp"

namespace libgroup::detail {

/// Threads may work on different blocks at once.
class Plane {
 public:
  /// All zeros, for this rank's share. Throws IoError.
  Plane(const Shape& shape, const Placement& placement)
      : share_(placement.share(shape)),
        words_(shape.words),
        memory_(placement.on_disk() ? 0 : share_.size() * words_) {
    if (!placement.on_disk()) return;
    file_.emplace(File::temporary(placement.scratch, "a bitmap in " + placement.scratch.string()));
    file_->reserve(share_.size() * words_ * sizeof(Bits));
  }

  /// The first block of the share. Null on disk.
  [[nodiscard]] Bits* memory() { return memory_.data(); }

  /// The words of some blocks: where they lie in memory, or else read into `spare`.
  Bits* load(BlockRange blocks, Bits* spare) {
    if (!file_) return memory_.data() + offset(blocks);
    file_->read(offset(blocks) * sizeof(Bits),
                std::as_writable_bytes(std::span{spare, blocks.size() * words_}));
    return spare;
  }

  /// Makes changes to what `load` gave last.
  void store(BlockRange blocks, const Bits* words) {
    if (file_)
      file_->write(offset(blocks) * sizeof(Bits),
                   std::as_bytes(std::span{words, blocks.size() * words_}));
  }

 private:
  [[nodiscard]] std::size_t offset(BlockRange blocks) const {
    return (blocks.first - share_.first) * words_;
  }

  BlockRange share_;
  std::size_t words_;
  Buffer<Bits> memory_;
  std::optional<File> file_;
};

}  // namespace libgroup::detail
