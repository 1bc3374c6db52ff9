#include "src/harness/worker/interrupt.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/install_tree.hpp"

namespace gpx::bench {
namespace {

/// SIGQUIT is left out, so that Ctrl-\ ends a run at once.
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

std::atomic<int> first_signal = 0;
std::atomic<std::chrono::steady_clock::duration> first_signal_time;

bool is_sent_by_hand(int signal) {
  return signal == SIGINT || signal == SIGTERM;
}

void note_signal(int signal) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = signal;
  }
  // One request often arrives twice, as `timeout` signals both the process and its group. Only a
  // later one shows that the user will not wait for the results.
  if (is_sent_by_hand(signal) && now - first_signal_time.load() > std::chrono::seconds{1}) {
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
  }
}

base::BuildWatch& build_watch() {
  static base::BuildWatch watch;
  return watch;
}

}  // namespace

bool asks_to_end(int signal) {
  return std::ranges::count(ending_signals, signal) != 0;
}

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  sigfillset(&action.sa_mask);
  for (const int signal : ending_signals) {
    struct sigaction old{};
    sigaction(signal, nullptr, &old);
    // nohup ignores SIGHUP, and a profiler may have its own use for SIGUSR1.
    if (is_sent_by_hand(signal) || old.sa_handler == SIG_DFL) {
      sigaction(signal, &action, nullptr);
    }
  }
}

void throw_if_interrupted() {
  if (first_signal != 0) {
    throw Interrupted{first_signal};  // NOLINT(bugprone-std-exception-baseclass)
  }
}

void remember_build() {
  build_watch();
}

bool require_same_build() {
  try {
    return build_watch().check() == base::BuildWatch::State::untouched;
  } catch (const RuntimeError& error) {
    throw Interrupted{.reason = error.what()};  // NOLINT(bugprone-std-exception-baseclass)
  }
}

}  // namespace gpx::bench
