#pragma once

#include <memory>

#include <gpx/event.hpp>

#include "src/hal/event.hpp"
#include "src/runtime/device/device_state.hpp"

namespace gpx::detail {

/// Not a Resource: both APIs let an event be released while its work runs.
class EventState {
 public:
  static constexpr const char* noun = "event";

  EventState(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Event> event,
             bool has_times)
      : device_{std::move(device)}, event_{std::move(event)}, has_times_{has_times} {}
  EventState(const EventState&) = delete;
  EventState& operator=(const EventState&) = delete;
  ~EventState();

  [[nodiscard]] DeviceState& device() const { return *device_; }
  [[nodiscard]] backend::Event& object() const {
    refuse_forked_child();
    return *event_;
  }
  [[nodiscard]] bool has_times() const { return has_times_; }

 private:
  std::shared_ptr<DeviceState> device_;
  std::unique_ptr<backend::Event> event_;
  bool has_times_;
};

}  // namespace gpx::detail
