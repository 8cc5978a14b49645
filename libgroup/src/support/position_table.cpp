#include "support/position_table.hpp"

namespace libgroup::detail::inline support {

// Valid until this thread's next call.
std::span<const std::uint64_t> PositionTable::key(const std::vector<Point>& position) const {
  thread_local std::vector<std::uint64_t> packed;
  packed.resize(packing_.limbs());
  packing_.pack(position.data(), packed.data());
  return packed;
}

std::pair<std::size_t, bool> PositionTable::insert(const std::vector<Point>& position) {
  const std::span<const std::uint64_t> packed = key(position);
  return keys_.insert(packed, KeyTable::hash(packed));
}

std::optional<std::size_t> PositionTable::find(const std::vector<Point>& position) const {
  const std::span<const std::uint64_t> packed = key(position);
  return keys_.find(packed, KeyTable::hash(packed));
}

void PositionTable::read(std::size_t number, std::vector<Point>& position) const {
  position.resize(packing_.length());
  packing_.unpack(keys_.key(number).data(), position.data());
}

}  // namespace libgroup::detail::inline support
