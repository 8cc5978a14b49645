#include "support/budget.hpp"

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <chrono>
#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::inline support {
namespace {

constexpr unsigned max_threads = 1024;

// The number that follows `key` in a file, or its first token if no key is given.
std::optional<std::uint64_t> read_number(const std::string& path, std::string_view key = {}) {
  std::ifstream in{path};
  std::string token;
  while (!key.empty() && in >> token && token != key) {
  }
  std::int64_t value = 0;
  if (in >> value && value >= 0) return static_cast<std::uint64_t>(value);
  return std::nullopt;
}

// The folders of this process's cgroup and of its ancestors, whose limits all apply.
std::vector<std::string> cgroup_folders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream in{"/proc/self/cgroup"};
  for (std::string line; std::getline(in, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    const bool unified = controllers.empty();
    if (!unified &&
        concat(',', controllers, ',').find(concat(',', controller, ',')) == std::string::npos) {
      continue;
    }
    const std::string root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::string path = line.substr(second + 1); path.size() > 1 && path.front() == '/';
         path.erase(path.rfind('/'))) {
      folders.push_back(root + path);
    }
    folders.push_back(root);
  }
  return folders;
}

std::uint64_t remaining(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t cgroup_memory() {
  std::uint64_t least = UINT64_MAX;
  for (const std::string& folder : cgroup_folders("memory")) {
    // Page cache is given back on demand, so only anonymous memory counts as used.
    if (const auto limit = read_number(folder + "/memory.max")) {
      const auto used = read_number(folder + "/memory.stat", "anon");
      least = std::min(least, remaining(*limit, used.value_or(0)));
    } else if (const auto old_limit = read_number(folder + "/memory.limit_in_bytes")) {
      const auto used = read_number(folder + "/memory.stat", "total_rss");
      least = std::min(least, remaining(*old_limit, used.value_or(0)));
    }
  }
  return least;
}

std::uint64_t rlimit_memory() {
  std::uint64_t least = UINT64_MAX;
  for (const auto& [resource, key] : {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t used = read_number("/proc/self/status", key).value_or(0) * 1024;
    least = std::min(least, remaining(limit.rlim_cur, used));
  }
  return least;
}

std::uint64_t cgroup_threads() {
  std::uint64_t threads = max_threads;

  for (const std::string& folder : cgroup_folders("cpu")) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (!(std::ifstream{folder + "/cpu.max"} >> quota >> period)) {
      quota = read_number(folder + "/cpu.cfs_quota_us").value_or(0);
      period = quota == 0 ? 0 : read_number(folder + "/cpu.cfs_period_us").value_or(0);
    }
    if (quota != 0 && period != 0) threads = std::min(threads, (quota + period - 1) / period);
  }
  return threads;
}

std::uint64_t machine_memory() {
  const auto free_kib = read_number("/proc/meminfo", "MemAvailable:");
  const std::uint64_t physical =
      free_kib ? *free_kib * 1024
               : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(physical, cgroup_memory());
}

}  // namespace

unsigned available_threads() {
  static const std::uint64_t quota = cgroup_threads();
  return static_cast<unsigned>(std::min(quota, static_cast<std::uint64_t>(omp_get_max_threads())));
}

// Reading the system's files takes longer than the order of a small group does. So a reading
// serves for a time in which little memory can change hands.
std::uint64_t available_memory() {
  using Clock = std::chrono::steady_clock;
  thread_local Clock::time_point expiry;
  thread_local std::uint64_t reading = 0;
  if (Clock::now() >= expiry) {
    reading = machine_memory();
    expiry = Clock::now() + std::chrono::milliseconds{10};
  }
  return std::min(reading, rlimit_memory());
}

Budget::Budget(unsigned threads, std::uint64_t memory, std::stop_token stop)
    : threads_(static_cast<int>(threads != 0 ? threads : available_threads())),
      memory_(std::min(memory != 0 ? memory : UINT64_MAX, available_memory())),
      stop_(std::move(stop)) {
  if (threads > max_threads) {
    throw LimitError(concat(threads, " threads are over the limit of ", max_threads));
  }
}

Budget Budget::with_memory(std::uint64_t memory) const {
  Budget result = *this;
  result.memory_ = memory;
  return result;
}

Budget Budget::with_stop(std::stop_token stop) const {
  Budget result = *this;
  result.stop_ = std::move(stop);
  return result;
}

Budget Budget::with_listener(std::function<void(const std::string&)> listener) const {
  Budget result = *this;
  if (listener) result.listener_ = std::make_shared<const decltype(listener)>(std::move(listener));
  return result;
}

bool Budget::is_report_due() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds pause{250};
  thread_local Clock::time_point due = Clock::now() + pause;
  if (omp_get_thread_num() != 0 || Clock::now() < due) return false;
  due = Clock::now() + pause;
  return true;
}

Budget Budget::for_call(const std::optional<std::stop_token>& own) const {
  return with_stop(own.value_or(stop_requested() ? std::stop_token{} : stop_));
}

void Budget::check_stop() const {
  if (stop_requested()) throw Cancelled();
}

std::optional<std::string> Budget::shortfall(const Integer& bytes, std::string_view what) const {
  if (bytes <= memory_) return std::nullopt;
  return concat(what, " needs ", format_bytes(bytes), " of memory, but the limit is ",
                format_bytes(memory_));
}

void Budget::require(const Integer& bytes, std::string_view what) const {
  if (const auto cause = shortfall(bytes, what)) throw LimitError(*cause);
}

}  // namespace libgroup::detail::inline support
