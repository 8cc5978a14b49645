// The AVX-512 kernel's own source on SIMDe's portable intrinsics, so that any CPU can test it.
#include "bfs/emulated_avx512.hpp"

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/bitshuffle.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/set1.h>

#define LIBGROUP_TARGET
#define avx512_ops emulated_avx512_ops  // NOLINT(readability-identifier-naming)
#include "simd/avx512.cpp"              // NOLINT(bugprone-suspicious-include)
