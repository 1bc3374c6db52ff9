#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gpx/counters.hpp>

#include "src/hal/interface.hpp"
#include "src/hal/queue.hpp"

namespace gpx::backend {

/// One device's hardware counters. The core makes one call at a time in the whole process. `list`
/// and `count` throw Unsupported if the driver turns out to have no counters.
class Counters : public Interface {
 public:
  [[nodiscard]] virtual std::vector<CounterInfo> list() = 0;
  /// One value for each name. `run_pass` queues the work on `queue`, which is idle, and waits.
  [[nodiscard]] virtual std::vector<CounterValue> count(Queue& queue,
                                                        const std::vector<std::string>& names,
                                                        const std::function<void()>& run_pass) = 0;
};

}  // namespace gpx::backend
