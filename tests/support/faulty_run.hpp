#pragma once

#include <chrono>
#include <thread>

namespace gpx::test {

/// gpx-run with the workload "faulty", in the tree.
inline constexpr const char* faulty_run = "libexec/gpx-tests/gpx-faulty-run";

/// Whether `condition` comes true within half a minute.
template <class Condition>
bool eventually(const Condition& condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return condition();
}

}  // namespace gpx::test
