#include "src/icd/schedule/queue.hpp"

#include <algorithm>

#include "src/icd/schedule/exit.hpp"

namespace gpx::icd {

Queue::Queue(std::shared_ptr<Context> context, Place place, bool is_profiling,
             std::vector<cl_queue_properties> properties)
    : context_{std::move(context)},
      place_{place},
      is_profiling_{is_profiling},
      properties_{std::move(properties)},
      stream_{Stream::open(*context_,
                           context_->opened(place).create_queue({.profiling = is_profiling}))} {}

Readiness Queue::admit(const Command& command, WaitList& wait_list) {
  auto readiness = Readiness::ready;
  for (const auto& event : command.wait_list) {
    // Every event is asked, so that a failed one ends the command while another still blocks it.
    readiness = std::max(readiness, event->admit(shared_from_this(), wait_list));
  }
  return readiness;
}

void Queue::issue(const Command& command, const WaitList& wait_list, Event* event) {
  require_runtime();
  if (context_->devices().size() > 1) {
    for (const auto& [memory, writes] : command.uses) {
      memory->claim(place_, writes);
    }
  }
  const auto& queue = stream_->queue();
  const auto work = [&] {
    if (command.work) {
      command.work(queue);
    }
  };
  if (event != nullptr) {
    event->mark_issued(queue.submit(wait_list, work));
  } else if (!wait_list.empty()) {
    queue.submit(wait_list, work);
  } else {
    work();
  }
  stream_->count_command();
}

std::shared_ptr<Event> Queue::enqueue(Command& command, bool wants_event) {
  const auto new_event = [&] { return make<Event>(context_, shared_from_this(), command.type); };
  auto event = wants_event ? new_event() : nullptr;
  std::unique_lock lock{mutex_};
  if (WaitList wait_list; held_.empty() && admit(command, wait_list) == Readiness::ready) {
    issue(command, wait_list, event.get());
    return event;
  }
  if (!event) {
    event = new_event();
  }
  event->mark_held();
  held_.push_back({std::move(command), event});
  lock.unlock();

  // An event that it waits for may have failed already.
  Events changed;
  issue_held(changed);
  Event::spread(std::move(changed));
  return event;
}

void Queue::issue_held(Events& changed) {
  // Dropping a command may call the program's destructor callbacks, so it waits for the unlock.
  std::vector<Held> done;
  const std::scoped_lock lock{mutex_};
  for (; !held_.empty(); held_.pop_front()) {
    auto& [command, event] = held_.front();
    try {
      WaitList wait_list;
      const auto readiness = admit(command, wait_list);
      if (readiness == Readiness::blocked) {
        return;
      }
      require(readiness == Readiness::ready, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
              "an event that it waits for has failed");
      issue(command, wait_list, event.get());
    } catch (...) {
      event->mark_ended(code_of_exception("a held command"));
    }
    changed.push_back(event);
    done.push_back(std::move(held_.front()));
  }
}

void Queue::finish() {
  std::unique_lock lock{mutex_};
  const auto last = held_.empty() ? nullptr : held_.back().event;
  lock.unlock();
  if (last) {
    last->wait();
  }
  finish_issued();
}

}  // namespace gpx::icd
