#pragma once

#include "simd/simd.hpp"

namespace libgroup::detail {

const KernelOps& emulated_avx512_kernel();

}  // namespace libgroup::detail
