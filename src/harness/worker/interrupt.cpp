#include "src/harness/worker/interrupt.hpp"

#include <csignal>

namespace gpx::bench {
namespace {

volatile std::sig_atomic_t received = 0;

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { received = signal; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);  // A second one ends the program at once.
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void throw_if_interrupted() {
  if (received != 0) {
    throw Interrupted{received};  // NOLINT(bugprone-std-exception-baseclass)
  }
}

}  // namespace gpx::bench
