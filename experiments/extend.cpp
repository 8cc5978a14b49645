// Computes growth functions that no public table has, so that there is nothing to compare with.
// In place of a comparison, a row is kept only if its layers sum to the proven order of the group,
// and a second search, with another kernel and another seed, gives the same layers.
#include <algorithm>
#include <iostream>

#include <libgroup/error.hpp>
#include <libgroup/load.hpp>

#include "driver.hpp"

namespace experiments {
namespace {

using libgroup::Integer;

struct Job {
  std::string table;
  std::string source;
  Integer order;
  double edges = 0;  // states times moves: the measure of its cost
};

struct FailedCheck : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Cheapest first, so that an interrupted run has as many rows as it can.
std::vector<Job> read_plan(const CommandLine& line) {
  const std::filesystem::path path = line.data_folder() / "results" / "plan.csv";
  const libgroup::CsvTable plan = load_table(path, {"table", "sources", "public_table_ends"});
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    const std::string& table = plan.rows[i][0];
    if (!line.operands().empty() && std::ranges::count(line.operands(), table) == 0) continue;
    blame_line(path, plan.lines[i], [&] {
      if (table.empty() || table.find_first_of("/.") != std::string::npos)
        throw libgroup::InputError("expected a table's name with no '/' or '.', found '" + table +
                                   "'");
      for (const std::string& source : libgroup::expand_ranges(plan.rows[i][1])) {
        const libgroup::Puzzle puzzle = libgroup::load(source);
        const Integer order =
            puzzle.positions(libgroup::Group{puzzle.generators(), line.resources()});
        const auto moves = static_cast<double>(puzzle.move_names().size());
        jobs.push_back({table, source, order, order.get_d() * moves});
      }
    });
  }
  for (const std::string& table : line.operands()) {
    if (std::ranges::count(jobs, table, &Job::table) == 0)
      throw libgroup::InputError(path.string() + " has no table '" + table + "'");
  }
  std::ranges::stable_sort(jobs, {}, &Job::edges);
  return jobs;
}

std::vector<CsvRow> checked_growth(const Job& job, libgroup::BfsOptions options) {
  const libgroup::Puzzle puzzle = libgroup::load(job.source);
  // With only one kernel, the second search differs in its seed alone, and the table says so.
  const std::vector<libgroup::Kernel> kernels = libgroup::available_kernels();
  options.kernel = kernels.front();
  const libgroup::Growth first = bfs(puzzle, options);
  if (first.states() != job.order)
    throw FailedCheck("the layers sum to " + first.states().get_str() + ", not " +
                      job.order.get_str());
  options.kernel = kernels[std::min<std::size_t>(1, kernels.size() - 1)];
  ++options.seed;
  const libgroup::Growth second = bfs(puzzle, options);
  const auto name = [](const libgroup::Growth& growth) {
    return std::string{growth.kernel ? to_string(*growth.kernel) : "none"};
  };
  const std::string used = name(first) + ' ' + name(second);
  if (first.counts != second.counts) throw FailedCheck("these kernels disagree: " + used);

  std::vector<CsvRow> rows = csv_rows(first);
  for (CsvRow& row : rows) row = {row[0], row[1], row[2], job.order.get_str(), used};
  return rows;
}

bool extend(const CommandLine& line) {
  const double max_states = line.limit("max-states", 7e9);
  const double max_edges = line.limit("max-edges", 1e12);
  const std::vector<Job> jobs = read_plan(line);
  const std::filesystem::path folder = line.text("output").value_or(line.data_folder() / "results");
  std::filesystem::create_directories(folder);

  bool held = true;
  print_row({"source", "states", "diameter", "status"});
  for (const Job& job : jobs) {
    const std::filesystem::path path = folder / (job.table + ".csv");
    std::string diameter;
    std::string status = "already finished";
    const auto require_limits = [&] {
      if (job.order > max_states) throw libgroup::LimitError("over --max-states");
      if (job.edges > max_edges)
        throw libgroup::LimitError(rounded(job.edges) + " edges are over --max-edges");
    };
    const auto compute = [&] {
      require_limits();
      status = "computed";
      return checked_growth(job, search_options(line.resources()));
    };
    try {
      if (!std::filesystem::exists(path)) require_limits();  // or it would be made, and stay empty
      libgroup::Sweep table =
          line.sweep(path, {"source", "metric", "depth", "count", "order", "kernels"});
      diameter = std::to_string(table.run(job.source, compute).size() - 1);
    } catch (const libgroup::LimitError& error) {
      status = std::string{"not run: "} + error.what();
    } catch (const FailedCheck& error) {
      status = std::string{"FAILED: "} + error.what();
      held = false;
    }
    print_row({job.source, job.order.get_str(), diameter, status});
  }
  return held;
}

}  // namespace
}  // namespace experiments

int main(int argc, char** argv) {
  return experiments::run_driver(
      argc, argv,
      {"extend [TABLE...] [options]",
       {{"max-states", "N", "leave out larger groups; default 7e9"},
        {"max-edges", "N", "leave out rows with more states times moves; default 1e12"},
        {"data", "DIR", "the folder that has results/plan.csv; default: the project's"},
        {"output", "DIR", "where the tables go and resume; default: beside the plan"}},
       true},
      experiments::extend);
}
