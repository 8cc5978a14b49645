#include "support/sealed_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/parallel.hpp"
#include "support/text.hpp"

namespace libgroup::detail::inline support {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t chunk_bytes = std::size_t{1} << 20;
constexpr std::size_t hash_bytes = sizeof(std::uint64_t);
constexpr std::size_t kind_numbers = 3;
constexpr std::size_t preamble_numbers = kind_numbers + 3;

std::uint64_t hash_bytes_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Record kind_as_numbers(std::string_view kind) {
  Record numbers(kind_numbers);
  std::memcpy(numbers.data(), kind.data(), std::min(kind.size(), kind_numbers * hash_bytes));
  return numbers;
}

std::uint64_t with_hashes(std::uint64_t payload_bytes) {
  return payload_bytes + (payload_bytes + chunk_bytes - 1) / chunk_bytes * hash_bytes;
}

}  // namespace

std::uint64_t hash_record(const Record& record) {
  return hash_bytes_of(std::as_bytes(std::span{record}), 0);
}

SealedWriter::SealedWriter(std::filesystem::path path, SealedFormat format, const Record& record,
                           std::uint64_t payload_bytes)
    : path_(std::move(path)), file_(File::temporary(folder_of(path_), path_)) {
  Record head = kind_as_numbers(format.kind);
  head.insert(head.end(), {format.version, record.size(), payload_bytes});
  head.insert(head.end(), record.begin(), record.end());
  seed_ = hash_record(head);
  head.push_back(seed_);
  offset_ = head.size() * hash_bytes;
  require_disk(folder_of(path_), offset_ + with_hashes(payload_bytes), "saving " + path_.string());
  file_.write(0, std::as_bytes(std::span{head}));
}

void SealedWriter::write_chunk(std::span<const std::byte> chunk) {
  const std::uint64_t hash = hash_bytes_of(chunk, seed_++);
  file_.write(offset_, chunk);
  file_.write(offset_ + chunk.size(), std::as_bytes(std::span{&hash, 1}));
  offset_ += chunk.size() + hash_bytes;
}

void SealedWriter::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto part = bytes.first(std::min(bytes.size(), chunk_bytes - pending_.size()));
    bytes = bytes.subspan(part.size());
    if (part.size() == chunk_bytes) {
      write_chunk(part);
      continue;
    }
    pending_.insert(pending_.end(), part.begin(), part.end());
    if (pending_.size() < chunk_bytes) continue;
    write_chunk(pending_);
    pending_.clear();
  }
}

void SealedWriter::publish(bool durable) {
  if (!pending_.empty()) write_chunk(pending_);
  file_.publish(path_, durable);
}

SealedReader::SealedReader(const std::filesystem::path& path, SealedFormat format)
    : name_(path), file_(File::open(path)) {
  const std::uint64_t size = file_.size();
  Record head(preamble_numbers);
  if (size < (preamble_numbers + 1) * hash_bytes) reject("is damaged: it is cut short");
  file_.read(0, std::as_writable_bytes(std::span{head}));
  if (!std::ranges::equal(std::span{head}.first(kind_numbers), kind_as_numbers(format.kind))) {
    reject(concat("is damaged, or is not a ", format.kind));
  }
  version_ = head[kind_numbers];
  if (version_ > format.version) {
    reject(
        concat("has format version ", version_, ", but this release reads up to ", format.version));
  }
  const std::uint64_t numbers = head[kind_numbers + 1];
  payload_bytes_ = head[kind_numbers + 2];
  payload_start_ = (preamble_numbers + numbers + 1) * hash_bytes;
  if (numbers > size || payload_bytes_ > size ||
      payload_start_ + with_hashes(payload_bytes_) != size) {
    reject("is damaged: it has the wrong size");
  }
  head.resize(preamble_numbers + numbers + 1);
  file_.read(0, std::as_writable_bytes(std::span{head}));
  seed_ = head.back();
  head.pop_back();
  if (hash_record(head) != seed_) reject("is damaged: its header fails its checksum");
  record_.assign(head.begin() + preamble_numbers, head.end());
}

void SealedReader::reject(std::string_view cause) const {
  throw UnusableFile(concat(name_, ' ', cause));
}

void SealedReader::read(std::uint64_t offset, std::span<std::byte> out,
                        const Budget& budget) const {
  if (out.empty()) return;
  const std::uint64_t end = offset + out.size();
  if (end > payload_bytes_) reject("is damaged: it holds too little");
  const std::uint64_t first = offset / chunk_bytes;
  const std::uint64_t chunks = (end - 1) / chunk_bytes + 1 - first;
  // Two chunks make a huge page, which one thread should fault in alone.
  parallel_ranges(budget, chunks, 8, [&](std::uint64_t i, std::uint64_t last, auto) {
    std::vector<std::byte> spare;
    for (; i < last; ++i) {
      const std::uint64_t start = (first + i) * chunk_bytes;
      const std::uint64_t size = std::min<std::uint64_t>(chunk_bytes, payload_bytes_ - start);
      const bool inside = start >= offset && start + size <= end;
      if (!inside) spare.resize(size);
      const std::span<std::byte> chunk = inside ? out.subspan(start - offset, size) : spare;
      std::uint64_t hash = 0;
      file_.read(payload_start_ + with_hashes(start), chunk);
      file_.read(payload_start_ + with_hashes(start) + size,
                 std::as_writable_bytes(std::span{&hash, 1}));
      if (hash != hash_bytes_of(chunk, seed_ + first + i))
        reject("is damaged: its data fails a checksum");
      if (inside) continue;
      const std::uint64_t from = std::max(start, offset);
      std::memcpy(&out[from - offset], &chunk[from - start], std::min(start + size, end) - from);
    }
  });
}

}  // namespace libgroup::detail::inline support
