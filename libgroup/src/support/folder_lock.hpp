// Keeps a second process out of a folder. The system drops the lock however the holder ends.
#pragma once

#include <filesystem>

namespace libgroup::detail::inline support {

/// Where a folder cannot be written, or its file system has no locks, it locks nothing.
class FolderLock {
 public:
  /// Makes the folder if need be, and removes it at the end if it is still empty. Throws IoError.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  FolderLock(FolderLock&&) = delete;
  FolderLock& operator=(FolderLock&&) = delete;
  ~FolderLock();

  [[nodiscard]] bool is_held_elsewhere() const { return held_elsewhere_; }

 private:
  std::filesystem::path file_;
  int descriptor_ = -1;
  bool made_folder_ = false;
  bool held_elsewhere_ = false;
};

}  // namespace libgroup::detail::inline support
