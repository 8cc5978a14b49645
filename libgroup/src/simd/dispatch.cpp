#include <algorithm>

#include <libgroup/error.hpp>

#include "simd/simd.hpp"
#include "support/text.hpp"

namespace libgroup {

std::vector<Kernel> available_kernels() {
  std::vector<Kernel> kernels;
#ifdef __x86_64__
  // By feature, not by family: many CPUs have AVX-512 without BITALG.
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("gfni") &&
      __builtin_cpu_supports("bmi2")) {
    kernels.push_back(Kernel::avx512);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    kernels.push_back(Kernel::avx2);
  }
#endif
  kernels.push_back(Kernel::portable);
  return kernels;
}

std::string_view to_string(Kernel kernel) {
  if (kernel == Kernel::automatic) return "auto";
  if (kernel == Kernel::avx512) return "avx512";
  return kernel == Kernel::avx2 ? "avx2" : "portable";
}

Kernel parse_kernel(std::string_view name) {
  for (const Kernel kernel : {Kernel::automatic, Kernel::avx512, Kernel::avx2, Kernel::portable}) {
    if (detail::lower_case(name) == to_string(kernel)) return kernel;
  }
  throw InputError("unknown kernel " + detail::quote(name) +
                   ": expected auto, avx512, avx2 or portable");
}

namespace detail::simd {

Twist::Twist(const BitPermutation& map) {
  for (std::size_t bit = 0; bit < 8; ++bit) {
    sources.at(bit) = map[bit];
    matrix |= std::uint64_t{1} << (8 * (7 - bit) + map[bit]);
    for (std::size_t byte = 0; byte < image.size(); ++byte)
      image[byte] |= static_cast<std::uint8_t>((byte >> map[bit] & 1U) << bit);
  }
  for (std::size_t nibble = 0; nibble < high.size(); ++nibble) high[nibble] = image[16 * nibble];
}

const SimdOps& select_simd(Kernel instruction_set) {
  const std::vector<Kernel> available = available_kernels();
  if (instruction_set == Kernel::automatic) instruction_set = available.front();
  if (std::ranges::find(available, instruction_set) == available.end()) {
    throw InputError(concat("this CPU cannot run the ", to_string(instruction_set),
                            " kernel; its fastest is ", to_string(available.front())));
  }
#ifdef __x86_64__
  if (instruction_set == Kernel::avx512) return avx512_ops();
  if (instruction_set == Kernel::avx2) return avx2_ops();
#endif
  return portable_ops();
}

}  // namespace detail::simd
}  // namespace libgroup
