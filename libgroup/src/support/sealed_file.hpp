// The one container for tables and checkpoints: versioned, checksummed, and written atomically.
//
// All numbers have 64 bits and are little-endian. A file is 24 bytes that name its kind; its
// version; the sizes of its record, in numbers, and of its payload, in bytes; the record; and an
// XXH3 hash of all that. The payload follows in chunks of 1 MiB, each with its own hash, seeded by
// the first hash plus the chunk's index. So any part can be read and checked alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/error.hpp>

#include "support/budget.hpp"
#include "support/file.hpp"
#include "support/record.hpp"

namespace libgroup::detail::inline support {

/// The file is damaged, or of another kind or a later version. The message names it.
class UnusableFile : public InputError {
 public:
  using InputError::InputError;
};

struct SealedFormat {
  std::string_view kind;
  std::uint64_t version;
};

std::uint64_t hash_record(const Record& record);

class SealedWriter {
 public:
  /// Throws IoError, and LimitError if the disk has no room.
  SealedWriter(std::filesystem::path path, SealedFormat format, const Record& record,
               std::uint64_t payload_bytes);

  void append(std::span<const std::byte> bytes);

  /// Requires the whole payload. Until now the folder has not changed.
  void publish(bool durable);

 private:
  void write_chunk(std::span<const std::byte> chunk);

  std::filesystem::path path_;
  File file_;
  std::uint64_t seed_ = 0;
  std::uint64_t offset_ = 0;
  std::vector<std::byte> pending_;
};

/// Its functions throw UnusableFile and IoError.
class SealedReader {
 public:
  SealedReader(const std::filesystem::path& path, SealedFormat format);

  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] std::uint64_t payload_bytes() const { return payload_bytes_; }
  void read(std::uint64_t offset, std::span<std::byte> out, const Budget& budget) const;

 private:
  [[noreturn]] void reject(std::string_view cause) const;

  std::string name_;
  File file_;
  std::uint64_t version_ = 0;
  Record record_;
  std::uint64_t payload_bytes_ = 0;
  std::uint64_t payload_start_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace libgroup::detail::inline support
