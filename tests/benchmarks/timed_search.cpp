#include "benchmarks/timed_search.hpp"

#include <thread>

#include "support/reference.hpp"

namespace test {

std::string all_threads() { return std::to_string(std::thread::hardware_concurrency()); }

Search grp_bfs(const Arguments& arguments, const std::string& threads, const std::string& expected,
               const std::string& program) {
  Arguments command{program, "bfs", "--format", "json", "--threads", threads};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Search search{median_run(command, expected), {}};
  const std::string& out = search.run.out;
  search.growth = out.substr(out.find('['), out.find(']') - out.find('[') + 1);
  for (const std::uint64_t count : numbers_in(search.growth)) search.states += count;
  return search;
}

}  // namespace test
