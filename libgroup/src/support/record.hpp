// Lists of numbers, in which stored files describe what they hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <libgroup/error.hpp>

namespace libgroup::detail::inline support {

using Record = std::vector<std::uint64_t>;

/// Appends the length of a list, and then its numbers.
template <class List>
void put_list(Record& record, const List& list) {
  record.push_back(list.size());
  record.insert(record.end(), list.begin(), list.end());
}

/// Reads a record in the order in which it was written. It must outlive this.
class RecordReader {
 public:
  explicit RecordReader(std::span<const std::uint64_t> record) : rest_(record) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  std::uint64_t number() { return take(1).front(); }

  template <class T = std::uint64_t>
  std::vector<T> list() {
    std::vector<T> result;
    for (const std::uint64_t value : take(number())) result.push_back(static_cast<T>(value));
    return result;
  }

 private:
  std::span<const std::uint64_t> take(std::size_t count) {
    if (count > rest_.size()) throw InputError("a stored description ends too early");
    const std::span<const std::uint64_t> taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  std::span<const std::uint64_t> rest_;
};

}  // namespace libgroup::detail::inline support
