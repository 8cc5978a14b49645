// A budget that stops after so many seconds, or when another does.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "support/budget.hpp"

namespace libgroup::detail::inline support {

class Alarm {
 public:
  Alarm(const Budget& outer, std::optional<double> seconds) : budget_(outer) {
    if (!seconds) return;
    budget_ = outer.with_stop(source_.get_token());
    timer_ = std::jthread{[this, outer, seconds](const std::stop_token& finished) {
      const std::stop_callback relay{outer.stop_token(), [&] { source_.request_stop(); }};
      std::mutex mutex;
      std::unique_lock lock{mutex};
      constexpr double longest = 1e9;  // More would overflow the clock.
      std::condition_variable_any{}.wait_for(
          lock, finished, std::chrono::duration<double>{std::min(*seconds, longest)},
          [] { return false; });
      source_.request_stop();
    }};
  }

  [[nodiscard]] const Budget& budget() const { return budget_; }

 private:
  std::stop_source source_;
  Budget budget_;
  std::jthread timer_;
};

}  // namespace libgroup::detail::inline support
