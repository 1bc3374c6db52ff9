#pragma once

#include <array>
#include <functional>

namespace gpx::doubles {

using Triple = std::array<unsigned, 3>;

/// What the running work-item sees. Mirrors DoubleItem in device_prelude.h.
struct WorkItem {
  Triple thread{};
  Triple block{};
  Triple block_size{};
  Triple grid_size{};
  void (*barrier)() = nullptr;
};

/// Calls `kernel` once for each work-item, with `item` set. Groups run from last to first.
void run_groups(WorkItem& item, const Triple& grid_size, const Triple& block_size,
                const std::function<void()>& kernel);

}  // namespace gpx::doubles
