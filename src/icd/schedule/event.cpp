#include "src/icd/schedule/event.hpp"

#include <algorithm>
#include <iterator>

#include "src/icd/schedule/exit.hpp"
#include "src/icd/schedule/queue.hpp"

namespace gpx::icd {

Event::Event(std::shared_ptr<Context> context, std::shared_ptr<Queue> queue, cl_command_type type)
    : context_{std::move(context)},
      queue_{std::move(queue)},
      type_{type},
      status_{queue_ ? CL_QUEUED : CL_SUBMITTED} {}

gpx::Event Event::issued() const {
  const std::scoped_lock lock{mutex_};
  return issued_;
}

std::chrono::nanoseconds Event::held_for() const {
  const std::scoped_lock lock{mutex_};
  return held_for_;
}

cl_int Event::status() const {
  const std::scoped_lock lock{mutex_};
  try {
    if (status_ <= CL_COMPLETE || !issued_) {
      return status_;
    }
    require_runtime();
    return issued_.is_complete() ? CL_COMPLETE : status_;
  } catch (...) {
    return code_of_exception("a command");
  }
}

cl_int Event::wait() const {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return status_ <= CL_COMPLETE || issued_; });
  if (status_ <= CL_COMPLETE) {
    return status_;
  }
  const auto issued = issued_;
  lock.unlock();
  try {
    require_runtime();
    issued.wait();
    return CL_COMPLETE;
  } catch (...) {
    return code_of_exception("a command");
  }
}

void Event::add_callback(cl_int trigger, Callback callback) {
  if (const auto now = status(); now <= trigger) {
    callback(now < CL_COMPLETE ? now : trigger);
    return;
  }
  {
    const std::scoped_lock lock{mutex_};
    // They are called in the order of their triggers.
    const auto later = std::ranges::find_if(
        callbacks_, [&](const Waiting& waiting) { return waiting.trigger < trigger; });
    callbacks_.insert(later, {trigger, std::move(callback)});
  }
  call_due_callbacks();
}

Readiness Event::admit(const std::shared_ptr<Queue>& follower, WaitList& wait_list) {
  const std::scoped_lock lock{mutex_};
  if (status_ <= CL_COMPLETE) {
    return status_ == CL_COMPLETE ? Readiness::ready : Readiness::failed;
  }
  if (issued_ && queue_->place() == follower->place()) {
    if (queue_ != follower) {
      wait_list.push_back(issued_);
    }
    return Readiness::ready;
  }
  // No runtime can wait for the host or for another device, so the command waits here.
  if (std::ranges::count(followers_, follower) == 0) {
    followers_.push_back(follower);
  }
  watch_runtime();
  return Readiness::blocked;
}

void Event::mark_held() {
  const std::scoped_lock lock{mutex_};
  held_since_ = std::chrono::steady_clock::now();
}

void Event::mark_issued(gpx::Event issued) {
  const std::scoped_lock lock{mutex_};
  if (held_since_) {
    held_for_ = std::chrono::steady_clock::now() - *held_since_;
  }
  issued_ = std::move(issued);
  status_ = CL_SUBMITTED;
  changed_.notify_all();
}

bool Event::mark_ended(cl_int status) {
  const std::scoped_lock lock{mutex_};
  if (status_ <= CL_COMPLETE) {
    return false;
  }
  status_ = status;
  changed_.notify_all();
  return true;
}

void Event::watch_runtime() {
  if (issued_ && !is_watched_) {
    issued_.on_complete([self = shared_from_this()](const std::exception_ptr& error) {
      self->mark_ended(error ? CL_OUT_OF_RESOURCES : CL_COMPLETE);
      spread({self});
    });
    is_watched_ = true;
  }
}

void Event::call_due_callbacks() {
  std::unique_lock lock{mutex_};
  const auto status = status_;
  const auto end = std::ranges::find_if(
      callbacks_, [&](const Waiting& waiting) { return waiting.trigger < status; });
  const std::vector<Waiting> due{std::make_move_iterator(callbacks_.begin()),
                                 std::make_move_iterator(end)};
  callbacks_.erase(callbacks_.begin(), end);
  if (!callbacks_.empty()) {
    watch_runtime();
  }
  lock.unlock();
  for (const auto& [trigger, callback] : due) {
    callback(status < CL_COMPLETE ? status : trigger);
  }
}

// A list instead of recursion, since a chain of held commands may be of any length.
void Event::spread(Events changed) {
  for (std::size_t next = 0; next < changed.size(); ++next) {
    auto& event = *changed[next];
    std::unique_lock lock{event.mutex_};
    const auto followers = std::exchange(event.followers_, {});
    lock.unlock();
    for (const auto& queue : followers) {
      queue->issue_held(changed);
    }
  }
  for (const auto& event : changed) {
    event->call_due_callbacks();
  }
}

}  // namespace gpx::icd
