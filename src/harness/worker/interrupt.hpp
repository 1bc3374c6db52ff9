#pragma once

namespace gpx::bench {

/// Thrown where the parent waits, after Ctrl-C or SIGTERM. It is not a std::exception, so that no
/// handler takes it for the failure of one arm.
struct Interrupted {
  int signal;
};

void catch_interrupts();
void throw_if_interrupted();

}  // namespace gpx::bench
