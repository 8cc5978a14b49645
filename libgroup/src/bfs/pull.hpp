// Finds a layer a limb at a time, in the buckets next to those that grew in the last one.
//
// The sources come in windows. In memory there is one, the whole bitmap. On disk each window is a
// slab of it, past which the buckets that it reaches are streamed. In a cluster each rank also
// passes to each other the sources that it needs, a parcel at a time. A pass only ever adds states
// of the new layer, so passes may be done in any order, and again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "bfs/pull_device.hpp"
#include "support/budget.hpp"

namespace libgroup::detail::bfs {

class Puller {
 public:
  /// The memory that it needs beside its device's.
  static Integer bytes(const space::Shape& shape, const Placement& placement);

  /// Keeps references to its other arguments.
  Puller(const space::BucketSpace& space, std::unique_ptr<PullDevice> device,
         const Placement& placement, const Budget& budget);

  /// Takes over at a layer that is these states.
  void start_from(std::span<const space::State> frontier);

  /// The same, but only if they lie so close together that pulling is quicker than pushing them.
  [[nodiscard]] bool takes_over(std::span<const space::State> frontier);

  /// Takes over after these states have pushed a layer that is too large to list.
  void resume_after(std::span<const space::State> pushed);

  void pull(Layer& layer, const Control& control);

  [[nodiscard]] std::span<std::uint8_t> flags() { return flags_; }

  /// How far the layer has come, and in which division of its work.
  [[nodiscard]] Record cursor() const;

  /// Skips what had been done, if the work is still divided in that way.
  void resume_at(const Record& cursor);

 private:
  using Buckets = std::vector<std::uint32_t>;
  struct Level {
    Layer& layer;
    const Control& control;
  };

  [[nodiscard]] bool is_due() const { return pauses_ >= skipped_; }
  void pause(const Level& level);
  void mark_due_buckets(std::span<const std::uint32_t> sources);
  void list_agenda(std::span<const std::uint32_t> sources);
  void pull_slab(BucketRange slab, const Level& level);
  void pull_remote(const Buckets& wanted, std::size_t shift, const Level& level);

  const space::BucketSpace& space_;
  std::unique_ptr<PullDevice> device_;
  const Placement& placement_;
  const Budget& budget_;
  space::Shape shape_;
  BucketRange share_;
  std::size_t slab_buckets_;
  std::size_t segment_buckets_;  // between pauses

  std::vector<std::uint8_t> flags_;
  std::vector<std::uint8_t> due_;
  Buckets place_;
  Buckets sources_;
  Buckets agenda_;

  Buffer<simd::Bits> outgoing_;
  Buffer<simd::Bits> incoming_;
  std::uint64_t pauses_ = 0;
  std::uint64_t skipped_ = 0;
};

}  // namespace libgroup::detail::bfs
