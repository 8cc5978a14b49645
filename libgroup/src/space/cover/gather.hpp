// Feeds the neighbours of a bucket to the SIMD loops.
#pragma once

#include <cstdint>

#include "space/space.hpp"

namespace libgroup::detail::space::cover {

/// ORs `context.sources` into `context.seen`, a few in each pass so that limbs drop out as they
/// fill up, and prefetches `context.ahead` meanwhile.
void gather_sources(const simd::SimdOps& simd, const Shape& shape, PullContext& context);

}  // namespace libgroup::detail::space::cover
