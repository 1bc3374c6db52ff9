#pragma once

#include <functional>
#include <memory>

#include <gpx/backend/queue.hpp>
#include <gpx/queue.hpp>

#include "src/device_state.hpp"
#include "src/timeline.hpp"

namespace gpx::detail {

class QueueState {
 public:
  static constexpr const char* noun = "queue";

  QueueState(std::shared_ptr<DeviceState> device, const QueueOptions& options);
  QueueState(const QueueState&) = delete;
  QueueState& operator=(const QueueState&) = delete;
  ~QueueState();

  [[nodiscard]] DeviceState& device() const { return *device_; }

  /// The state behind a handle that must belong to this queue's device.
  template <class State>
  [[nodiscard]] State& own(const Handle<State>& handle) const {
    auto& state = state_of(handle);
    device_->require_own(state.device(), State::noun);
    return state;
  }

  /// Gives `command` the place where this thread's commands go now: the queue, or an open batch.
  template <class Command>
  void issue(const Command& command) {
    const CountOnExit count{*timeline_};
    command(destination());
  }

  Event submit(const WaitList& wait_list, const std::function<void()>& commands);
  void flush();
  void finish();

 private:
  /// A command that throws may have queued a part of itself.
  struct CountOnExit {
    Timeline& timeline;
    ~CountOnExit() { timeline.count_command(); }
  };

  [[nodiscard]] backend::Commands& destination() const;

  std::shared_ptr<DeviceState> device_;
  QueueOptions options_;
  std::shared_ptr<Timeline> timeline_;
  backend::Commands* commands_;
};

}  // namespace gpx::detail
