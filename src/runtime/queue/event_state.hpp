#pragma once

#include <compare>
#include <cstdint>
#include <memory>

#include <gpx/event.hpp>

#include "src/hal/event.hpp"
#include "src/runtime/device/device_state.hpp"

namespace gpx::detail {

/// A number that no other queue of this process has had.
std::uint64_t new_queue_serial();

/// An event's queue, and its number among that queue's events. They end in that order, unless
/// several threads submitted them at once.
struct EventPlace {
  std::uint64_t queue = 0;
  std::uint64_t number = 0;

  auto operator<=>(const EventPlace&) const = default;
};

/// Not a Resource: both APIs let an event be released while its work runs.
class EventState {
 public:
  static constexpr const char* noun = "event";

  /// An adopted event has no `place`, and counts as the only one of its queue.
  EventState(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Event> event,
             bool has_times, EventPlace place = {new_queue_serial(), 0})
      : device_{std::move(device)},
        event_{std::move(event)},
        has_times_{has_times},
        place_{place} {}
  EventState(const EventState&) = delete;
  EventState& operator=(const EventState&) = delete;
  ~EventState() {
    if (process_is_exiting()) {
      leak_on_purpose(event_.release());
    }
  }

  [[nodiscard]] DeviceState& device() const { return *device_; }
  [[nodiscard]] backend::Event& object() const {
    refuse_forked_child();
    return *event_;
  }
  [[nodiscard]] bool has_times() const { return has_times_; }
  [[nodiscard]] EventPlace place() const { return place_; }

 private:
  std::shared_ptr<DeviceState> device_;
  std::unique_ptr<backend::Event> event_;
  bool has_times_;
  EventPlace place_;
};

}  // namespace gpx::detail
