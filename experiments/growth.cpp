// Writes the growth function of each source as tidy CSV: source,metric,depth,count.
#include <libgroup/error.hpp>
#include <libgroup/load.hpp>

#include "driver.hpp"

int main(int argc, char** argv) {
  using namespace experiments;
  const Usage usage{"growth [--metric M] SOURCE...",
                    {{"metric", "M", "qtm, htm or given; by default each source's own"}}};
  return run_driver(argc, argv, usage, [](const CommandLine& line) {
    if (line.operands().empty()) throw libgroup::InputError("give a source; see --help");
    libgroup::BfsOptions options;
    if (const auto metric = line.text("metric")) options.metric = libgroup::parse_metric(*metric);
    print_row({"source", "metric", "depth", "count"});
    for (const std::string& source : line.operands()) {
      for (const CsvRow& row : csv_rows(bfs(libgroup::load(source), options)))
        print_row({source, row[0], row[1], row[2]});
    }
    return true;
  });
}
