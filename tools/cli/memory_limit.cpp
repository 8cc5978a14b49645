#include "cli/memory_limit.hpp"

#include <gmp.h>
#include <omp.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

#include "cli/program.hpp"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LIBGROUP_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LIBGROUP_SANITIZED
#endif
#endif

namespace cli {
namespace {

std::string& refusal() {
  static std::string text = "out of memory";
  return text;
}

// GMP cannot go on from a failed allocation, nor pass an exception through.
void* checked(void* memory) {
  if (memory != nullptr) return memory;
  static_cast<void>(std::fprintf(stderr, "%s\n", refusal().c_str()));
  std::_Exit(static_cast<int>(Exit::over_limit));
}

std::uint64_t data_bytes() {
  std::ifstream status{"/proc/self/status"};
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmData:") status >> kibibytes;
  }
  return kibibytes * 1024;
}

}  // namespace

void limit_memory(std::uint64_t bytes, unsigned threads) {
#ifdef LIBGROUP_SANITIZED
  return;  // A sanitizer's own memory would count.
#endif
  refusal() =
      "this needs more than the limit of " + std::to_string(bytes >> 20U) + " MiB of memory";
  mp_set_memory_functions(
      [](std::size_t size) { return checked(std::malloc(size)); },
      [](void* old, std::size_t, std::size_t size) { return checked(std::realloc(old, size)); },
      nullptr);
  // The limit counts a thread's whole stack, of which little is ever used. So the threads start
  // first, with one more for a timer, whose stack is kept for the next.
#pragma omp parallel num_threads(threads == 0 ? omp_get_max_threads() \
                                              : static_cast <int>(std::min(threads, 1024U)))
  {
#pragma omp barrier
  } std::thread{[] {
  }}.join();
  constexpr std::uint64_t own_needs = std::uint64_t{10} << 20U;
  rlimit limit{};
  if (getrlimit(RLIMIT_DATA, &limit) != 0) return;
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, data_bytes() + bytes + own_needs);
  setrlimit(RLIMIT_DATA, &limit);
}

std::string_view memory_refusal() { return refusal(); }

}  // namespace cli
