#pragma once

namespace gpx::detail {

/// Call after a runtime has started, so that the notice comes before that runtime's own clean-up.
void watch_for_exit();

/// Once true, runtimes may be gone, and handles in static storage must leak what they hold.
bool process_is_exiting();

}  // namespace gpx::detail
