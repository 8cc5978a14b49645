// A folder from which a search resumes.
//
// Each rank writes a part. Then the first replaces the file `checkpoint`, which names the parts and
// holds the counts, and only then are the older parts removed. So at any moment the folder holds a
// whole checkpoint, or none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "bfs/placement.hpp"
#include "bfs/search.hpp"
#include "support/folder_lock.hpp"

namespace libgroup::detail::bfs::driver {

/// The finished layers of a search.
struct History {
  std::vector<std::uint64_t> counts{1};
  std::vector<std::uint64_t> classes{1};
  std::size_t symmetries = 1;
  bool inversion = false;
  bool complete = false;
};

class Checkpoint {
 public:
  /// Locks the folder, and reads what is there. `content` is the graph's. Throws UnusableFile if
  /// another search has the lock, or if the checkpoint is damaged or of another search.
  Checkpoint(std::filesystem::path folder, Record content, const Retention& retention,
             Placement placement);

  /// Nothing if there was no checkpoint.
  [[nodiscard]] const std::optional<History>& history() const { return history_; }

  /// The `Search::numbering` to resume with. Empty if only the counts were kept, or nothing.
  [[nodiscard]] const Record& numbering() const { return numbering_; }

  /// Throws LimitError unless the folder has room for saves of so many bytes in all.
  void prepare(std::uint64_t bytes) const;

  void restore(Search& search) const;

  /// With no search, it keeps just the counts. All ranks call it together.
  void save(const History& history, Search* search);

 private:
  [[nodiscard]] std::filesystem::path part_path(std::size_t rank) const;

  std::filesystem::path folder_;
  Record content_;
  Record retention_;
  Placement placement_;
  std::optional<FolderLock> lock_;  // held by the first rank
  std::optional<History> history_;
  Record numbering_;
  std::uint64_t generation_ = 0;
  Record part_hashes_;  // of each part's record
};

}  // namespace libgroup::detail::bfs::driver
