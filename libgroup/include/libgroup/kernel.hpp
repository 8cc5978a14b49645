// The instruction sets that the search is tuned for. All give the same results.
#pragma once

#include <string_view>
#include <vector>

namespace libgroup {

enum class Kernel {
  automatic,  ///< The fastest that this CPU can run.
  avx512,     ///< Needs AVX-512 F, BW, VBMI, BITALG and VPOPCNTDQ, and GFNI.
  avx2,
  portable,
};

/// The kernels that this CPU can run, fastest first.
std::vector<Kernel> available_kernels();

std::string_view to_string(Kernel kernel);

/// Reads `auto`, `avx512`, `avx2` or `portable`, in any letter case. Throws InputError.
Kernel parse_kernel(std::string_view name);

}  // namespace libgroup
