#pragma once

namespace gpx::detail {

/// Registers the handlers behind `process_is_exiting`. Call it after a runtime has started, since
/// exit handlers run in reverse, and this one must run before the runtime's own.
void watch_for_exit();

/// Sets the one function that runs at `exit` while the runtimes still work. A child of `fork` does
/// not run it.
void call_before_runtimes_exit(void (*function)());

/// Once true, runtimes may be gone, and handles in static storage must leak what they hold.
/// The same holds in a child of `fork`, which lacks the runtimes' threads.
bool process_is_exiting();

/// Leaks an object on purpose. It stays reachable, so the user's leak checker does not report it.
void leak_on_purpose(const void* object) noexcept;

/// Throws Unsupported in a child of `fork`, where any wait for a runtime would hang.
void refuse_forked_child();

}  // namespace gpx::detail
