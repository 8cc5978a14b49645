#include "grp/signal_stop.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace grp {
namespace {

std::atomic<int> first_signal{0};

}  // namespace

std::stop_token stop_on_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread{[signals, source] {
    for (int signal = 0; sigwait(&signals, &signal) == 0;) {
      // Launchers repeat SIGTERM, but a second SIGINT is a person who will not wait.
      if (signal == SIGINT && first_signal == SIGINT) std::_Exit(128 + signal);
      if (first_signal == 0) first_signal = signal;
      std::stop_source{source}.request_stop();
    }
  }}.detach();
  return source.get_token();
}

int stopping_signal() { return first_signal != 0 ? first_signal.load() : SIGTERM; }

}  // namespace grp
