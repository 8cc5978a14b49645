// The breadth-first engine for numbered spaces.
//
// While a layer is small it is a list, and costs its own size: each state pushes to its
// neighbours. Otherwise each bucket next to one that grew pulls from its neighbours, a limb at a
// time, and a thread writes only the bucket that it works on. In a space that cannot move whole
// limbs, the states push from the bitmap instead. Pushes go anywhere, so on disk, in a cluster and
// under symmetries every layer is pulled or scattered.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bfs/pull.hpp"
#include "bfs/push.hpp"
#include "bfs/scatter.hpp"
#include "bfs/search.hpp"
#include "support/budget.hpp"

namespace libgroup::detail::bfs {

class BitmapSearch final : public Search {
 public:
  /// The memory that a rank needs beside the space's own, and the disk.
  static Integer bytes(const space::Shape& shape, const Retention& retention,
                       const Placement& placement, const Budget& budget);
  static Integer disk_bytes(const space::Shape& shape, const Retention& retention,
                            const Placement& placement);

  /// Keeps references to `space`, `simd` and `budget`.
  BitmapSearch(const space::Space& space, const Retention& retention, Placement placement,
               const simd::SimdOps& simd, const Budget& budget);

  [[nodiscard]] std::optional<std::uint64_t> total() const override { return shape_.states; }
  [[nodiscard]] std::size_t symmetries() const override { return shape_.symmetries; }
  [[nodiscard]] bool is_complete() override { return found_ == shape_.states; }
  space::Tally advance(const Control& control) override;
  [[nodiscard]] std::vector<FarthestState> farthest(const space::StateGraph& graph) override;
  void visit_layer(const std::function<void(const space::StateVector&)>& visit) override;
  [[nodiscard]] Record numbering() const override { return space_.numbering(); }
  void save(const PartOpener& open) override;
  void restore(std::span<const SealedReader> parts) override;

  [[nodiscard]] DepthMap& depths() { return depths_; }

 private:
  void push(const Control& control);
  void push_from_bitmap(const Control& control);
  [[nodiscard]] std::vector<std::size_t> walk_down(const space::StateGraph& graph,
                                                   space::StateVector position);
  void restore_part(const SealedReader& part);

  const space::Space& space_;
  space::Shape shape_;
  Placement placement_;
  BucketRange share_;
  std::size_t wanted_;
  const Budget& budget_;
  DepthMap depths_;
  std::optional<Puller> puller_;
  std::optional<Scatterer> scatterer_;
  Buffer<simd::Bits> pushed_;    // without either: the states that have pushed from the bitmap
  std::vector<Pusher> pushers_;  // none if every layer is pulled
  std::unique_ptr<Layer> frontier_;
  std::unique_ptr<Layer> next_;
  std::size_t depth_ = 0;   // of the frontier
  bool under_way_ = false;  // whether the next layer has been begun
  std::uint64_t found_ = 1;
};

}  // namespace libgroup::detail::bfs
