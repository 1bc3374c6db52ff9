#include "src/runtime/queue/queue_state.hpp"

#include <vector>

namespace gpx::detail {

thread_local const QueueState::Redirection* QueueState::Redirection::innermost = nullptr;

QueueState::Redirection::Redirection(QueueState& queue, backend::Commands& commands,
                                     Recorder* recorder)
    : queue_{&queue},
      commands_{&commands},
      recorder_{recorder},
      outer_{std::exchange(innermost, this)} {
  ++queue_->redirections_;
}

QueueState::Redirection::~Redirection() {
  --queue_->redirections_;
  innermost = outer_;
}

const QueueState::Redirection* QueueState::Redirection::find(const QueueState& queue) {
  const auto* entry = innermost;
  while (entry != nullptr && entry->queue_ != &queue) {
    entry = entry->outer_;
  }
  return entry;
}

QueueState::QueueState(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Queue> queue,
                       const QueueOptions& options)
    : device_{std::move(device)},
      options_{options},
      timeline_{std::make_shared<Timeline>(std::move(queue))},
      commands_{&timeline_->queue().commands()} {
  device_->reaper().watch(timeline_);
}

QueueState::~QueueState() {
  device_->reaper().close(timeline_);
}

void QueueState::require_not_recording(const char* what) const {
  if (recorder() != nullptr) {
    throw InvalidArgument{
        std::string{what} +
        " cannot be recorded; only launches, copies, fills and asynchronous transfers can"};
  }
}

Recording QueueState::record(const std::function<void()>& commands) {
  auto state = std::make_shared<RecordingState>();
  state->owner = device_;
  {
    const Redirection scope{*this, state->recorder, &state->recorder};
    commands();
  }
  if (auto native =
          backend().record([&](backend::Commands& target) { state->recorder.play(target); })) {
    state->native.emplace(device_, std::move(native));
  }
  return Access::wrap<Recording>(std::move(state));
}

void QueueState::replay(const Recording& recording) {
  const auto& state = use(recording);
  issue([&](backend::Commands& commands) {
    // A native recording cannot be nested in another, so while recording, copy its commands.
    if (state.native && recorder() == nullptr) {
      commands.replay(state.native->object());
    } else {
      state.recorder.play(commands);
    }
  });
}

Event QueueState::submit(const WaitList& wait_list, const std::function<void()>& commands) {
  require_not_recording("an event");
  std::vector<backend::Event*> events;
  events.reserve(wait_list.size());
  for (const auto& event : wait_list) {
    events.push_back(&checked_state(event).object());
  }
  const CountOnExit count{*timeline_};
  const auto* outer = redirection();
  const auto batch = backend().open_batch(events, outer != nullptr ? &outer->commands() : nullptr);
  {
    const Redirection scope{*this, batch->commands()};
    commands();
  }
  auto event = batch->close();
  return Access::wrap<Event>(std::make_shared<EventState>(
      device_, std::move(event), options_.profiling, EventPlace{serial_, ++events_made_}));
}

void QueueState::run_and_finish(const std::function<void()>& commands) {
  const Redirection scope{*this, recorder() != nullptr ? *commands_ : destination()};
  commands();
  finish();
}

void QueueState::finish() {
  require_not_recording("a wait");
  refuse_forked_child();
  timeline_->finish();
  device_->reaper().sweep_if_idle();
}

}  // namespace gpx::detail
