#pragma once

#include <optional>

#include "src/trace/hooks/launch.hpp"

/// The launches of the first arm, on disk. Another arm's launch matches the earliest one not yet
/// taken that has the same kernel, grid, values and sizes of memory.
namespace gpx::trace {

struct RecordedLaunch {
  bool is_unstable = false;  ///< It differed from itself, so it has no contents.
  Contents inputs{};
  Contents outputs{};
};

/// Why no more can be recorded; empty while there is room.
std::string reason_to_stop_recording();

void store_recorded(const Launch& launch, const RecordedLaunch& recorded);
std::optional<RecordedLaunch> take_recorded(const Launch& launch);

}  // namespace gpx::trace
