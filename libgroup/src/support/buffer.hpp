// Large zeroed arrays, straight from the system and on huge pages where it grants them.
#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace libgroup::detail::inline support {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Only advice, for the whole huge pages in a range that has not yet been written.
void prefer_huge_pages(void* start, std::size_t bytes);

/// Pages that take no memory until they are first written. Throws LimitError.
std::shared_ptr<void> map_zeroed(std::size_t bytes);

/// Gives back the whole pages in a range, which then read as zeros.
void unmap_contents(void* start, std::size_t bytes);

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : pages_(map_zeroed(size * sizeof(T))), size_(size) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.get()); }
  T& operator[](std::size_t i) {
    assert(i < size());
    return data()[i];
  }
  const T& operator[](std::size_t i) const {
    assert(i < size());
    return data()[i];
  }

 private:
  std::shared_ptr<void> pages_;
  std::size_t size_ = 0;
};

}  // namespace libgroup::detail::inline support
