#pragma once

namespace gpx::detail {

/// Call after a runtime has started, so that the notice comes before that runtime's own clean-up.
void watch_for_exit();

/// Once true, runtimes may be gone, and handles in static storage must leak what they hold.
/// The same holds in a child of `fork`, which lacks the runtimes' threads.
bool process_is_exiting();

/// Leaks an object on purpose. It stays reachable, so the user's leak checker does not report it.
void leak_on_purpose(const void* object) noexcept;

/// Throws in such a child, where any wait would hang.
void refuse_forked_child();

}  // namespace gpx::detail
