// A sweep's table is its own checkpoint: a task is finished exactly when the table has its rows.
// Both files are replaced whole, the record of runs first, so an interruption leaves at worst the
// record of a task that is not in the table, and that record is dropped on resuming.
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iomanip>
#include <set>

#include <libgroup/error.hpp>
#include <libgroup/save.hpp>
#include <libgroup/sweep.hpp>
#include <libgroup/version.hpp>

#include "support/budget.hpp"
#include "support/file.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail::report {
namespace {

constexpr const char* runs_format = "1";

CsvRow runs_header() {
  return {"format", "task",    "settings", "version", "command",
          "seed",   "machine", "finished", "seconds"};
}

std::filesystem::path runs_path(std::filesystem::path table) { return table += ".runs"; }

std::string describe_machine(unsigned threads) {
  std::string cpu = "unknown CPU";
  std::ifstream in{"/proc/cpuinfo"};
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with("model name")) continue;
    cpu = trim(std::string_view{line}.substr(line.find(':') + 1));
    break;
  }
  return concat(cpu, "; threads: ", threads == 0 ? available_threads() : threads, "; memory: ",
                format_bytes(Integer{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE)));
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  return concat(std::put_time(&parts, "%FT%TZ"));
}

std::string shell_word(const std::string& word) {
  const auto plain = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view{"+,-./:=_"}.find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

CsvTable load_if_present(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) ? load_csv(path) : CsvTable{};
}

}  // namespace
}  // namespace detail::report

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words)
    line += (line.empty() ? "" : " ") + detail::report::shell_word(word);
  return line;
}

Sweep::Sweep(std::filesystem::path path, CsvRow header, SweepOptions options)
    : path_(std::move(path)),
      header_(std::move(header)),
      options_(std::move(options)),
      table_(csv_line(header_)),
      runs_(csv_line(detail::report::runs_header())) {
  if (detail::descriptor_named(path_))
    throw InputError("a sweep resumes from its file, so that cannot be " + path_.string());
  resume();
  // A place that cannot be written is found out before the first long task.
  if (finished_.empty()) save_text(path_, table_);
}

void Sweep::resume() {
  using detail::concat;
  const auto refuse = [&](const std::filesystem::path& file, std::size_t line,
                          const std::string& cause) {
    throw InputError(concat(file.string(), ':', line, ": ", cause, "; to start afresh, remove ",
                            path_.string(), " or write elsewhere"));
  };
  const CsvTable table = detail::report::load_if_present(path_);
  if (!table.header.empty() && table.header != header_)
    refuse(path_, 1, concat("expected the header ", detail::trim(table_)));
  if (table.rows.empty()) return;
  for (const CsvRow& row : table.rows) {
    finished_[row.front()].emplace_back(row.begin() + 1, row.end());
    table_ += csv_line(row);
  }

  const std::filesystem::path runs_path = detail::report::runs_path(path_);
  const CsvTable runs = detail::report::load_if_present(runs_path);
  std::set<std::string> recorded;
  for (std::size_t i = 0; i < runs.rows.size(); ++i) {
    const CsvRow& run = runs.rows[i];
    if (runs.header != detail::report::runs_header() || run[0] != detail::report::runs_format)
      refuse(runs_path, runs.lines[i], concat("expected format ", detail::report::runs_format));
    if (!finished_.contains(run[1])) continue;
    if (run[2] != options_.settings) {
      refuse(runs_path, runs.lines[i],
             concat("these rows have the settings ", detail::quote(run[2]), ", not ",
                    detail::quote(options_.settings)));
    }
    recorded.insert(run[1]);
    runs_ += csv_line(run);
  }
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (!recorded.contains(table.rows[i].front()))
      refuse(path_, table.lines[i], runs_path.string() + " does not say how this row was made");
  }
}

const std::vector<CsvRow>& Sweep::run(const std::string& task,
                                      const std::function<std::vector<CsvRow>()>& compute) {
  if (const auto found = finished_.find(task); found != finished_.end()) return found->second;
  const detail::Stopwatch clock;
  std::vector<CsvRow> rows = compute();
  const double seconds_taken = clock.seconds();

  std::string table = table_;
  for (CsvRow row : rows) {
    row.insert(row.begin(), task);
    if (row.size() != header_.size())
      throw InputError("a row of the task " + detail::quote(task) + " does not fit the header");
    table += csv_line(row);
  }
  std::string runs =
      runs_ +
      csv_line({detail::report::runs_format, task, options_.settings, std::string{version()},
                options_.command, std::to_string(options_.seed),
                detail::report::describe_machine(options_.threads), detail::report::utc_now(),
                detail::concat(std::fixed, std::setprecision(3), seconds_taken)});
  save_text(detail::report::runs_path(path_), runs);
  save_text(path_, table);
  runs_ = std::move(runs);
  table_ = std::move(table);
  return finished_[task] = std::move(rows);
}

}  // namespace libgroup
