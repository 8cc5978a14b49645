// Supplies distance tables: from memory, from a cache folder, or by building them.
//
// A cached table is named by the hash of its graph's content, and holds that content whole, the
// space's numbering, and the table's limbs. Two processes may build the same one at once: each
// publishes a whole file, and either will do.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "optimal/distance_table.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::optimal {

struct TableRequest {
  std::shared_ptr<const space::StateGraph> graph;
  double states;  ///< Roughly.
};

class TableStore {
 public:
  /// With no folder, nothing is read or written.
  TableStore(std::filesystem::path folder, std::function<void(const std::string&)> notice);

  /// The states that need an entry, if all of the graph's symmetries can be used.
  [[nodiscard]] double stored_states(const TableRequest& need);

  /// What `get` would take, in nanoseconds on one core.
  [[nodiscard]] double cost(const TableRequest& need);

  /// Null if building it would take far longer than `cost` said, which then says better. Throws
  /// LimitError unless it fits beside the tables that are still in use.
  std::shared_ptr<const DistanceTable> get(const TableRequest& need, const Budget& budget);

 private:
  struct Entry {
    std::filesystem::path path;  // empty if it is not worth a file
    bool cached = false;
    double stored = 0;
    double building = 0;
    std::weak_ptr<const DistanceTable> table{};
  };

  Entry& entry(const TableRequest& need);
  std::shared_ptr<const DistanceTable> load(const TableRequest& need, Entry& entry,
                                            const Budget& budget) const;
  void save(const TableRequest& need, const Entry& entry, const DistanceTable& table) const;

  std::filesystem::path folder_;
  std::function<void(const std::string&)> notice_;
  std::map<Record, Entry> entries_;  // by content
};

}  // namespace libgroup::detail::optimal
