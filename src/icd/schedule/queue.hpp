#pragma once

#include <deque>
#include <mutex>

#include "src/icd/schedule/event.hpp"
#include "src/icd/schedule/stream.hpp"

namespace gpx::icd {

/// An in-order command queue. A command goes straight to the runtime, unless it waits for a user
/// event or another device, or follows one that does. Those are held on the host, since HIP's frees
/// wait for every stream, and a stream that waited for the host could block them for good.
class Queue : public ObjectOf<cl_command_queue, CL_INVALID_COMMAND_QUEUE>,
              public std::enable_shared_from_this<Queue> {
 public:
  Queue(std::shared_ptr<Context> context, Place place, bool is_profiling,
        std::vector<cl_queue_properties> properties);
  ~Queue() override { Stream::close(stream_); }

  [[nodiscard]] Context& context() const { return *context_; }
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] Device& device() const { return *context_->devices()[place_]; }
  [[nodiscard]] bool is_profiling() const { return is_profiling_; }
  [[nodiscard]] const std::vector<cl_queue_properties>& properties() const { return properties_; }

  /// Returns the command's event. That may be null unless `wants_event`, if the runtime already has
  /// the command.
  std::shared_ptr<Event> enqueue(Command& command, bool wants_event);
  /// Issues held commands until one is blocked, and adds their events to `changed`.
  void issue_held(Events& changed);

  void flush() const { stream_->flush(); }
  void finish();
  /// Waits only for the commands that the runtime has.
  void finish_issued() { stream_->finish(); }

 private:
  struct Held {
    Command command;
    std::shared_ptr<Event> event;
  };

  Readiness admit(const Command& command, WaitList& wait_list);
  void issue(const Command& command, const WaitList& wait_list, Event* event);

  std::shared_ptr<Context> context_;
  Place place_;
  bool is_profiling_;
  std::vector<cl_queue_properties> properties_;
  std::shared_ptr<Stream> stream_;
  std::mutex mutex_;
  std::deque<Held> held_;
};

}  // namespace gpx::icd
