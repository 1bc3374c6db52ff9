#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "src/runtime/queue/event_state.hpp"

namespace gpx::detail {

/// Hands an event to the one thread that polls events and runs their callbacks. The runtimes' own
/// callbacks will not do: HIP's hold up their stream, and neither API lets one call back in freely.
void call_on_completion(std::shared_ptr<EventState> event,
                        std::function<void(std::exception_ptr)> callback);

}  // namespace gpx::detail
