// Pulls buckets on this process's threads, from bitmaps in memory or on disk.
#pragma once

#include <memory>

#include "bfs/depth_map.hpp"
#include "bfs/pull_device.hpp"

namespace libgroup::detail::bfs {

/// The memory that it needs, without `Placement::window_bytes`.
Integer host_device_bytes(const space::Shape& shape, const Placement& placement,
                          const Budget& budget);

/// Keeps references to all its arguments.
std::unique_ptr<PullDevice> make_host_device(const space::BucketSpace& space,
                                             const DepthMap& depths, const Placement& placement,
                                             const simd::SimdOps& simd, const Budget& budget);

}  // namespace libgroup::detail::bfs
