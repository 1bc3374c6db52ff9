#pragma once

#include <string>

namespace gpx::bench {

/// Thrown where the parent waits, when the run must end for a cause outside it. It is not a
/// std::exception, so that no handler takes it for the failure of one arm.
struct Interrupted {
  int signal = 0;  ///< 0 if the cause is no signal.
  std::string reason = "interrupted";
};

/// Whether users, shells or batch systems send this signal to end a job.
bool asks_to_end(int signal);

/// From now on, such a signal makes `throw_if_interrupted` throw.
void catch_interrupts();
void throw_if_interrupted();

/// Notes which build of gpx the workers must load.
void remember_build();
/// Throws Interrupted if the workers would now load another build. Returns false if a file was
/// replaced by its equal since the last call, so that a worker may have missed it.
bool require_same_build();

}  // namespace gpx::bench
