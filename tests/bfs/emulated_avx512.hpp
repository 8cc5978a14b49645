#pragma once

#include "simd/simd.hpp"

namespace libgroup::detail {

const SimdOps& emulated_avx512_ops();

}  // namespace libgroup::detail
