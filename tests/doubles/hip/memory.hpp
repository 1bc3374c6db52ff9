#pragma once

#include "tests/doubles/hip/runtime.hpp"

namespace gpx::doubles {

/// On the current device, or in pinned host memory. It starts as rubbish.
std::byte* allocate(std::size_t bytes, bool on_host = false);
void release(void* start);

/// Called when work runs, it ends the process if the memory at `address` now is gone by then.
Step guard_for(const void* address);

}  // namespace gpx::doubles
