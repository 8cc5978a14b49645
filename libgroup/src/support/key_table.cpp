#include "support/key_table.hpp"

#include <cassert>

#include "support/buffer.hpp"

namespace libgroup::detail::inline support {

// The key's entry, or the free one where it belongs.
std::size_t KeyTable::probe(std::span<const std::uint64_t> key, std::uint32_t hash) const {
  for (std::size_t i = home(hash);; i = (i + 1) & (entries_.size() - 1)) {
    const Entry& entry = entries_[i];
    if (entry.number == 0) return i;
    if (entry.hash != hash) continue;
    const std::span<const std::uint64_t> held = this->key(entry.number - 1);
    std::uint64_t difference = 0;
    for (std::size_t limb = 0; limb < limbs_; ++limb) difference |= held[limb] ^ key[limb];
    if (difference == 0) return i;
  }
}

std::pair<std::size_t, bool> KeyTable::insert(std::span<const std::uint64_t> key,
                                              std::uint64_t hash) {
  assert(size_ < max_size && key.size() == limbs_);
  if (4 * size_ >= 3 * entries_.size()) grow();
  Entry& entry = entries_[probe(key, upper(hash))];
  if (entry.number != 0) return {entry.number - 1, false};
  if (size_ % chunk_keys == 0) chunks_.emplace_back().reserve(size_ == 0 ? 0 : chunk_keys * limbs_);
  for (const std::uint64_t limb : key) chunks_.back().push_back(limb);
  entry = {upper(hash), static_cast<std::uint32_t>(++size_)};
  return {size_ - 1, true};
}

std::optional<std::size_t> KeyTable::find(std::span<const std::uint64_t> key,
                                          std::uint64_t hash) const {
  assert(key.size() == limbs_);
  const Entry& entry = entries_[probe(key, upper(hash))];
  if (entry.number == 0) return std::nullopt;
  return entry.number - 1;
}

void KeyTable::grow() {
  const std::vector<Entry> old = std::exchange(entries_, {});
  entries_.reserve(2 * old.size());
  prefer_huge_pages(entries_.data(), entries_.capacity() * sizeof(Entry));
  entries_.resize(2 * old.size());
  for (const Entry& entry : old) {
    if (entry.number == 0) continue;
    std::size_t i = home(entry.hash);
    while (entries_[i].number != 0) i = (i + 1) & (entries_.size() - 1);
    entries_[i] = entry;
  }
}

}  // namespace libgroup::detail::inline support
