#include "optimal/table_store.hpp"

#include <iomanip>
#include <utility>

#include "support/sealed_file.hpp"
#include "support/text.hpp"

namespace libgroup::detail::optimal {
namespace {

constexpr SealedFormat table_format{"libgroup table", 2};
constexpr double least_cached_states = 1 << 20;
constexpr double least_folded_states = 1 << 24;

}  // namespace

TableStore::TableStore(std::filesystem::path folder, std::function<void(const std::string&)> notice)
    : folder_(std::move(folder)), notice_(notice ? std::move(notice) : [](const std::string&) {}) {}

TableStore::Entry& TableStore::entry(const TableRequest& need) {
  const auto [found, is_new] = entries_.try_emplace(need.graph->content());
  Entry& entry = found->second;
  if (!is_new) return entry;
  entry.stored = need.states;
  if (need.states >= least_folded_states)
    entry.stored /= static_cast<double>(need.graph->symmetries().size());
  entry.building = space::cost::table + space::cost::table_built * entry.stored *
                                            static_cast<double>(need.graph->steps());
  if (folder_.empty() || need.states < least_cached_states) return entry;
  entry.path = folder_ / concat(std::hex, std::setfill('0'), std::setw(16),
                                hash_record(found->first), ".table");
  std::error_code unreadable;
  entry.cached = std::filesystem::exists(entry.path, unreadable);
  return entry;
}

double TableStore::stored_states(const TableRequest& need) { return entry(need).stored; }

double TableStore::cost(const TableRequest& need) {
  const Entry& known = entry(need);
  if (!known.table.expired()) return 0;
  return known.cached ? space::cost::table + space::cost::table_loaded * known.stored
                      : known.building;
}

std::shared_ptr<const DistanceTable> TableStore::get(const TableRequest& need,
                                                     const Budget& budget) {
  Entry& known = entry(need);
  if (auto table = known.table.lock()) return table;
  std::uint64_t room = budget.memory();
  for (const auto& [content, other] : entries_) {
    if (const auto table = other.table.lock())
      room -= std::min<std::uint64_t>(room, table->limbs().size_bytes() * 9 / 8);
  }
  // A space whose own tables would dwarf its distances is not worth having.
  const Budget own = budget.with_memory(
      static_cast<std::uint64_t>(std::min(static_cast<double>(room), 0x1p28 + 2 * need.states)));
  std::shared_ptr<const DistanceTable> table = known.cached ? load(need, known, own) : nullptr;
  if (!table) {
    Random random{1};
    const simd::SimdOps& simd = simd::select_simd(Kernel::automatic);
    const space::SpaceContext context{
        .budget = own,
        .simd = simd,
        .random = random,
        .search_bytes =
            [&](const space::Shape& shape) { return DistanceTable::bytes_to_build(shape, own); },
        .reduction = known.stored < need.states ? space::SpaceContext::SymmetryReduction::if_faster
                                                : space::SpaceContext::SymmetryReduction::never};
    const space::SpacePlan plan = need.graph->candidates(context).take_fastest();
    if (plan.nanoseconds() > 4 * known.building) {
      known.building = plan.nanoseconds();
      return nullptr;
    }
    table = std::make_shared<const DistanceTable>(plan.build(), simd, own);
    if (!known.path.empty()) save(need, known, *table);
  }
  known.table = table;
  return table;
}

std::shared_ptr<const DistanceTable> TableStore::load(const TableRequest& need, Entry& entry,
                                                      const Budget& budget) const {
  try {
    const SealedReader file{entry.path, table_format};
    RecordReader in{file.record()};
    if (in.list() != need.graph->content())
      throw UnusableFile(entry.path.string() + " is another puzzle's");
    const Record numbering = in.list();
    Random random{1};
    const space::SpaceContext context{
        budget, simd::select_simd(Kernel::automatic), random,
        [&](const space::Shape&) { return Integer{file.payload_bytes()}; }, numbering};
    std::unique_ptr<space::Space> space = need.graph->number(context);
    Buffer<simd::Bits> limbs{file.payload_bytes() / sizeof(simd::Bits)};
    file.read(0, std::as_writable_bytes(std::span{limbs.data(), limbs.size()}), budget);
    return std::make_shared<const DistanceTable>(std::move(space), std::move(limbs));
  } catch (const UnusableFile& error) {
    notice_(concat(error.what(), "; the table is built again"));
  } catch (const IoError& error) {
    notice_(concat(error.what(), "; the table is built again"));
  }
  entry.cached = false;
  return nullptr;
}

// A table that cannot be cached still serves.
void TableStore::save(const TableRequest& need, const Entry& entry,
                      const DistanceTable& table) const {
  Record record;
  put_list(record, need.graph->content());
  put_list(record, table.space().numbering());
  try {
    make_folder(folder_);
    SealedWriter out{entry.path, table_format, record, table.limbs().size_bytes()};
    out.append(std::as_bytes(table.limbs()));
    out.publish(false);
  } catch (const Error& error) {
    notice_(concat(error.what(), "; the table is not cached"));
  }
}

}  // namespace libgroup::detail::optimal
