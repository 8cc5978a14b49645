#include "bfs/driver/checkpoint.hpp"

#include <string>
#include <utility>

#include "support/text.hpp"

namespace libgroup::detail::bfs::driver {
namespace {

constexpr SealedFormat summary_format{"libgroup checkpoint", 2};
constexpr SealedFormat part_format{"libgroup checkpoint part", 2};
constexpr std::string_view summary_name = "checkpoint";
constexpr std::string_view part_prefix = "checkpoint-part-";

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path folder, Record content, const Retention& retention,
                       Placement placement)
    : folder_(std::move(folder)),
      content_(std::move(content)),
      retention_{retention.farthest, retention.layer ? *retention.layer + 1 : 0},
      placement_(std::move(placement)) {
  const bool taken = placement_.rank() == 0 && lock_.emplace(folder_).is_held_elsewhere();
  if (placement_.sum(taken ? 1 : 0) > 0)
    throw UnusableFile("another search is using the checkpoint folder " + folder_.string());
  const std::filesystem::path path = folder_ / summary_name;
  std::error_code unreadable;
  const bool exists = std::filesystem::exists(path, unreadable) || unreadable;
  if (placement_.sum(exists ? 1 : 0) % placement_.ranks() != 0)
    throw UnusableFile("only some ranks see the checkpoint in " + folder_.string() +
                       ": it must be in a folder that all share");
  if (!exists) return;
  const SealedReader file{path, summary_format};
  RecordReader in{file.record()};
  if (in.list() != content_) {
    throw UnusableFile(path.string() + " is a checkpoint of another puzzle, metric or position");
  }
  if (in.list() != retention_) {
    throw UnusableFile(path.string() +
                       " is a checkpoint of a search for other antipodes or another layer");
  }
  history_ = {in.list(), in.list(), in.number(), in.number() != 0, in.number() != 0};
  numbering_ = in.list();
  generation_ = in.number();
  part_hashes_ = in.list();
}

std::filesystem::path Checkpoint::part_path(std::size_t rank) const {
  return folder_ / concat(part_prefix, generation_, '-', rank);
}

void Checkpoint::prepare(std::uint64_t bytes) const {
  make_folder(folder_);
  static_cast<void>(File::temporary(folder_, "a checkpoint in " + folder_.string()));
  // The old one stays until the new one is whole.
  require_disk(folder_, bytes * (part_hashes_.empty() ? 2 : 1), "keeping checkpoints");
}

void Checkpoint::restore(Search& search) const {
  std::vector<SealedReader> parts;
  for (std::size_t rank = 0; rank < part_hashes_.size(); ++rank) {
    const std::string name = part_path(rank);
    if (!std::filesystem::exists(name))
      throw UnusableFile(name + " is missing from the checkpoint");
    if (hash_record(parts.emplace_back(name, part_format).record()) != part_hashes_[rank]) {
      throw UnusableFile(name + " belongs to another checkpoint");
    }
  }
  search.restore(parts);
}

void Checkpoint::save(const History& history, Search* search) {
  ++generation_;
  Record hashes;
  if (search != nullptr) {
    std::optional<SealedWriter> part;
    search->save([&](const Record& record, std::uint64_t bytes) -> SealedWriter& {
      hashes.push_back(hash_record(record));
      return part.emplace(part_path(placement_.rank()), part_format, record, bytes);
    });
    part.value().publish(true);
  }
  part_hashes_ = placement_.gather(hashes);
  if (placement_.rank() == 0) {
    Record record;
    for (const Record* const list : {&content_, &retention_}) put_list(record, *list);
    for (const Record* const list : {&history.counts, &history.classes}) put_list(record, *list);
    record.insert(record.end(),
                  {history.symmetries, history.inversion ? 1U : 0U, history.complete ? 1U : 0U});
    put_list(record, search != nullptr ? search->numbering() : Record{});
    record.push_back(generation_);
    put_list(record, part_hashes_);
    SealedWriter{folder_ / summary_name, summary_format, record, 0}.publish(true);

    const std::string current = concat(part_prefix, generation_, '-');
    std::error_code ignored;  // What stays is only litter.
    for (const auto& entry : std::filesystem::directory_iterator{folder_, ignored}) {
      const std::string name = entry.path().filename();
      if ((name.starts_with(part_prefix) && !name.starts_with(current)) ||
          name.starts_with(File::partial_prefix))
        std::filesystem::remove(entry, ignored);
    }
  }
  static_cast<void>(placement_.sum(0));  // No rank may write its next part before then.
}

}  // namespace libgroup::detail::bfs::driver
