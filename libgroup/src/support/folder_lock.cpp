#include "support/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "support/file.hpp"

namespace libgroup::detail::inline support {

// The lock is on a file, since over NFS one on the folder would not be seen by other machines.
FolderLock::FolderLock(const std::filesystem::path& folder) : file_(folder / "checkpoint.lock") {
  std::error_code unknown;
  made_folder_ = !std::filesystem::exists(folder, unknown);
  make_folder(folder);
  while ((descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) >= 0) {
    held_elsewhere_ = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The last holder may have removed the file between those two calls.
    struct stat opened {};
    struct stat named {};
    if (!held_elsewhere_ && fstat(descriptor_, &opened) == 0 && stat(file_.c_str(), &named) == 0 &&
        opened.st_ino == named.st_ino)
      return;
    close(std::exchange(descriptor_, -1));
    if (held_elsewhere_) return;
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ < 0) return;
  unlink(file_.c_str());
  close(descriptor_);
  if (made_folder_) rmdir(file_.parent_path().c_str());
}

}  // namespace libgroup::detail::inline support
