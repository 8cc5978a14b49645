// The AVX-512 kernel's own source on SIMDe's portable intrinsics, so that any CPU can test it.
#include "bfs/emulated_avx512.hpp"

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/sse2.h>

// Older releases of SIMDe define this type, which newer ones of clang already have.
#define __m128bh unused_m128bh

#include <simde/x86/avx512/and.h>
#include <simde/x86/avx512/bitshuffle.h>
#include <simde/x86/avx512/cmpeq.h>
#include <simde/x86/avx512/cmpge.h>
#include <simde/x86/avx512/loadu.h>

#include <simde/x86/avx512/or.h>
#include <simde/x86/avx512/permutex2var.h>
#include <simde/x86/avx512/permutexvar.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/storeu.h>
#include <simde/x86/avx512/test.h>
#include <simde/x86/gfni.h>

namespace {

// Older releases of SIMDe lack it.
simde__m512i load_masked(std::uint64_t mask, const void* from) {
  std::array<std::uint8_t, 64> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if ((mask >> i & 1U) != 0) bytes[i] = static_cast<const std::uint8_t*>(from)[i];
  }
  return simde_mm512_loadu_si512(bytes.data());
}

}  // namespace

#undef _mm512_maskz_loadu_epi8
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
#define _mm512_maskz_loadu_epi8 load_masked

#define LIBGROUP_TARGET
#define avx512_ops emulated_avx512_ops  // NOLINT(readability-identifier-naming)
#include "simd/avx512.cpp"              // NOLINT(bugprone-suspicious-include)
