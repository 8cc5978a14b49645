// What a computation may use: threads, memory, and time until its caller says stop.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include <libgroup/integer.hpp>

namespace libgroup::detail::inline support {

/// The threads that this process can keep busy, by its affinity, its cgroup and OpenMP's settings.
unsigned available_threads();

/// The bytes that this process can still get, by free memory, its cgroup and its rlimits.
std::uint64_t available_memory();

class Budget {
 public:
  /// 0 stands for all that is available. Throws LimitError past 1024 threads.
  explicit Budget(unsigned threads = 0, std::uint64_t memory = 0, std::stop_token stop = {});

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  [[nodiscard]] const std::stop_token& stop_token() const { return stop_; }
  [[nodiscard]] bool stop_requested() const { return stop_.stop_requested(); }

  /// The same threads, with other memory, or with another reason to stop.
  [[nodiscard]] Budget with_memory(std::uint64_t memory) const;
  [[nodiscard]] Budget with_stop(std::stop_token stop) const;

  /// For one call on an object that was made under this budget. It stops by the call's own token,
  /// or else by a request to this budget's token that comes while the call is under way.
  [[nodiscard]] Budget for_call(const std::optional<std::stop_token>& own) const;

  /// The same, with someone to tell how long work is going.
  [[nodiscard]] Budget with_listener(std::function<void(const std::string&)> listener) const;

  /// Passes `text()` on, a few times a second at most, and only on the caller's thread.
  template <class Text>
  void report(const Text& text) const {
    if (listener_ && is_report_due()) (*listener_)(text());
  }

  /// Throws Cancelled once a stop has been requested.
  void check_stop() const;

  /// "`what` needs ... of memory, but the limit is ...", or nothing if the bytes fit.
  [[nodiscard]] std::optional<std::string> shortfall(const Integer& bytes,
                                                     std::string_view what) const;

  /// Throws that as a LimitError.
  void require(const Integer& bytes, std::string_view what) const;

 private:
  static bool is_report_due();

  std::shared_ptr<const std::function<void(const std::string&)>> listener_;
  int threads_;
  std::uint64_t memory_;
  std::stop_token stop_;
};

}  // namespace libgroup::detail::inline support
