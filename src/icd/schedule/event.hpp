#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "src/icd/schedule/command.hpp"

namespace gpx::icd {

class Queue;

enum class Readiness { ready, blocked, failed };

/// A command's event is `CL_QUEUED` while its queue holds it back, and `CL_SUBMITTED` once the
/// runtime has it. A user event has no queue. Locks are taken in the order queue, event.
class Event : public ObjectOf<cl_event, CL_INVALID_EVENT>,
              public std::enable_shared_from_this<Event> {
 public:
  using Callback = std::function<void(cl_int status)>;

  Event(std::shared_ptr<Context> context, std::shared_ptr<Queue> queue, cl_command_type type);

  [[nodiscard]] Context& context() const { return *context_; }
  [[nodiscard]] Queue* queue() const { return queue_.get(); }
  [[nodiscard]] cl_command_type type() const { return type_; }
  /// Empty until the runtime has the command.
  [[nodiscard]] gpx::Event issued() const;

  /// How long its queue held the command back.
  [[nodiscard]] std::chrono::nanoseconds held_for() const;

  /// Never blocks.
  [[nodiscard]] cl_int status() const;
  /// Returns the final status.
  cl_int wait() const;  // NOLINT(*-nodiscard)
  /// `trigger` is the status at which `callback` is due. If that has come, it is called at once.
  void add_callback(cl_int trigger, Callback callback);

  /// Whether a command of `follower` that waits for this event can go to the runtime, which then
  /// must wait for `wait_list`. If it is blocked, `follower` is asked to go on at the next change.
  Readiness admit(const std::shared_ptr<Queue>& follower, WaitList& wait_list);

  void mark_held();
  // After either of these, call `spread` with no lock held.
  void mark_issued(gpx::Event issued);
  /// Returns false if the event had ended already.
  bool mark_ended(cl_int status);

  /// Issues the commands that the changed events held back, and those that these held back in
  /// turn, and then calls the callbacks that are due.
  static void spread(Events changed);

 private:
  struct Waiting {
    cl_int trigger;
    Callback callback;
  };

  void watch_runtime();
  void call_due_callbacks();

  std::shared_ptr<Context> context_;
  std::shared_ptr<Queue> queue_;
  cl_command_type type_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  /// Stays `CL_SUBMITTED` after the work has ended, unless the runtime is watched.
  cl_int status_;
  gpx::Event issued_;
  std::optional<std::chrono::steady_clock::time_point> held_since_;
  std::chrono::nanoseconds held_for_{};
  bool is_watched_ = false;
  std::vector<std::shared_ptr<Queue>> followers_;
  std::vector<Waiting> callbacks_;
};

}  // namespace gpx::icd
