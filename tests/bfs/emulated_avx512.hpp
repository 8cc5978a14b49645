#pragma once

#include "simd/simd.hpp"

namespace libgroup::detail::simd {

const SimdOps& emulated_avx512_ops();

}  // namespace libgroup::detail::simd
