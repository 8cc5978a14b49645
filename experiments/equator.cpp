// Prints the check of Joyner's account of the Equator as CSV.
#include <libgroup/error.hpp>

#include "joyner.hpp"

int main(int argc, char** argv) {
  using namespace experiments;
  const Usage usage{"equator data/joyner_node_moves.csv"};
  return run_driver(argc, argv, usage, [&](const CommandLine& line) {
    if (line.operands().size() != 1)
      throw libgroup::InputError(std::string{"usage: "} + usage.synopsis);
    const std::vector<CsvRow> rows = check_joyner(line.operands().front(), true);
    print_row(joyner_header);
    for (const CsvRow& row : rows) print_row(row);
    return true;
  });
}
