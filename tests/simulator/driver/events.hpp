// The events by which the GPU wakes the host's threads.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "kfd.hpp"

namespace amd_sim {

// The functions that answer an ioctl return 0 or an errno.
class Events {
 public:
  // A kernel writes to an event's mailbox before it raises an interrupt.
  void use_mailboxes(std::span<std::uint64_t> mailboxes);
  void set_those_with_mail();

  int create(kfd_ioctl_create_event_args& request);
  int destroy(std::uint32_t id);
  int set(std::uint32_t id);
  int reset(std::uint32_t id);
  int wait(kfd_ioctl_wait_events_args& request);

 private:
  struct Event {
    bool resets_itself = false;
    bool is_set = false;
    bool is_destroyed = false;
    std::uint64_t age = 1;  // Grows each time it is set.
    int waiters = 0;
  };

  void wake(Event& event);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::uint32_t, std::shared_ptr<Event>> by_id_;
  std::span<std::uint64_t> mailboxes_;
};

}  // namespace amd_sim
