// How the choices that number a cover are stored.
#pragma once

#include "space/cover/cover_plan.hpp"

namespace libgroup::detail::space::cover {

/// With the limbs of H and of A as they were laid out.
Record describe_cover(const CoverPlan& plan, const BucketLayout& foot, const BucketLayout& factor);

/// Reads what `describe_cover` wrote.
CoverPlan read_cover(const Cover& plain, const Cover& foldable, const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
