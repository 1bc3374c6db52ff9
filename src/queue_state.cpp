#include "src/queue_state.hpp"

#include <vector>

#include "src/event_state.hpp"

namespace gpx::detail {
namespace {

/// Redirects one thread's commands for one queue, so other threads go on using the queue as usual.
class Redirection {
 public:
  Redirection(const QueueState& queue, backend::Commands& commands)
      : queue_{&queue}, commands_{&commands}, outer_{std::exchange(innermost, this)} {}
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() { innermost = outer_; }

  static backend::Commands* find(const QueueState& queue) {
    for (const auto* entry = innermost; entry != nullptr; entry = entry->outer_) {
      if (entry->queue_ == &queue) {
        return entry->commands_;
      }
    }
    return nullptr;
  }

 private:
  static inline thread_local const Redirection* innermost = nullptr;

  const QueueState* queue_;
  backend::Commands* commands_;
  const Redirection* outer_;
};

}  // namespace

QueueState::QueueState(std::shared_ptr<DeviceState> device, const QueueOptions& options)
    : device_{std::move(device)},
      options_{options},
      timeline_{std::make_shared<Timeline>(device_->backend().create_queue(options))},
      commands_{&timeline_->queue().commands()} {
  device_->reaper().watch(timeline_);
}

QueueState::~QueueState() {
  device_->reaper().close(timeline_);
}

backend::Commands& QueueState::destination() const {
  auto* redirected = Redirection::find(*this);
  return redirected != nullptr ? *redirected : *commands_;
}

Event QueueState::submit(const WaitList& wait_list, const std::function<void()>& commands) {
  std::vector<backend::Event*> events;
  events.reserve(wait_list.size());
  for (const auto& event : wait_list) {
    events.push_back(&own(event).object());
  }
  const CountOnExit count{*timeline_};
  const auto batch = timeline_->queue().open_batch(events, Redirection::find(*this));
  {
    const Redirection redirection{*this, batch->commands()};
    commands();
  }
  return Access::wrap<Event>(
      std::make_shared<EventState>(device_, batch->close(), options_.profiling));
}

void QueueState::flush() {
  timeline_->queue().flush();
}

void QueueState::finish() {
  timeline_->finish();
  device_->reaper().sweep();
}

}  // namespace gpx::detail
