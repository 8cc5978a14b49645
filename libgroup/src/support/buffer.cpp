#include "support/buffer.hpp"

#include <sys/mman.h>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::inline support {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

std::shared_ptr<void> map_zeroed(std::size_t bytes) {
  if (bytes == 0) return {};
  const bool huge = bytes >= huge_page / 2;
  const std::size_t used = huge ? (bytes + huge_page - 1) / huge_page * huge_page : bytes;
  const std::size_t mapped = huge ? used + huge_page : used;  // with room to align the start
  void* const pages =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) {
    throw LimitError(concat("the system refused ", format_bytes(mapped), " of memory"));
  }
  void* start = pages;
  if (huge) {
    std::size_t space = mapped;
    std::align(huge_page, used, start, space);
    prefer_huge_pages(start, used);
    // The room on either side would count towards a limit on the process's memory.
    if (space < mapped) munmap(pages, mapped - space);
    if (space > used) munmap(static_cast<char*>(start) + used, space - used);
  }
  return {start, [used](void* memory) { munmap(memory, used); }};
}

void unmap_contents(void* start, std::size_t bytes) {
  constexpr std::size_t page = std::size_t{1} << 16;  // a multiple of every usual page size
  if (std::align(page, page, start, bytes) != nullptr)
    madvise(start, bytes / page * page, MADV_DONTNEED);
}

}  // namespace libgroup::detail::inline support
