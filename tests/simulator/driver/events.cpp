#include "events.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <vector>

namespace amd_sim {
namespace {

constexpr std::uint64_t no_mail = ~std::uint64_t{0};

// The layout of kfd_event_data from version 1.14, which Debian 12's headers lack.
struct WaitEntry {
  // The age that the waiter saw last, so that it misses nothing that another waiter has consumed.
  // A runtime that knows no ages passes 0.
  std::uint64_t last_age;
  std::array<std::uint64_t, 4> unused;
  std::uint32_t event_id;
};
static_assert(sizeof(WaitEntry) == sizeof(kfd_event_data));
static_assert(offsetof(WaitEntry, event_id) == offsetof(kfd_event_data, event_id));

}  // namespace

void Events::use_mailboxes(std::span<std::uint64_t> mailboxes) {
  const std::scoped_lock lock{mutex_};
  mailboxes_ = mailboxes;
  std::ranges::fill(mailboxes_, no_mail);
}

void Events::set_those_with_mail() {
  const std::scoped_lock lock{mutex_};
  for (const auto& [id, event] : by_id_) {
    if (id < mailboxes_.size() && std::atomic_ref{mailboxes_[id]}.exchange(no_mail) != no_mail) {
      wake(*event);
    }
  }
}

int Events::create(kfd_ioctl_create_event_args& request) {
  const std::scoped_lock lock{mutex_};
  std::uint32_t id = 1;
  for (auto used = by_id_.begin(); used != by_id_.end() && used->first == id; ++used) {
    ++id;
  }
  if (id >= KFD_SIGNAL_EVENT_LIMIT) {
    return ENOSPC;
  }
  by_id_[id] = std::make_shared<Event>(Event{.resets_itself = request.auto_reset != 0});
  request.event_id = id;
  request.event_slot_index = id;
  request.event_trigger_data = id;
  // Any offset but 0 tells the runtime that the event has a mailbox.
  request.event_page_offset = 1;
  return 0;
}

int Events::destroy(std::uint32_t id) {
  const std::scoped_lock lock{mutex_};
  const auto node = by_id_.extract(id);
  if (node.empty()) {
    return EINVAL;
  }
  node.mapped()->is_destroyed = true;
  changed_.notify_all();
  return 0;
}

void Events::wake(Event& event) {
  // As in Linux, every waiter wakes, and an event that resets itself stays set only for want of
  // one.
  event.is_set = !event.resets_itself || event.waiters == 0;
  ++event.age;
  if (event.waiters > 0) {
    changed_.notify_all();
  }
}

int Events::set(std::uint32_t id) {
  const std::scoped_lock lock{mutex_};
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) {
    return EINVAL;
  }
  wake(*found->second);
  return 0;
}

int Events::reset(std::uint32_t id) {
  const std::scoped_lock lock{mutex_};
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) {
    return EINVAL;
  }
  found->second->is_set = false;
  return 0;
}

int Events::wait(kfd_ioctl_wait_events_args& request) {
  struct Watch {
    std::shared_ptr<Event> event;
    std::uint64_t age_to_reach = 0;
    WaitEntry* entry = nullptr;
  };
  std::unique_lock lock{mutex_};
  request.wait_result = KFD_IOC_WAIT_RESULT_FAIL;
  std::vector<Watch> watches;
  for (auto& entry : std::span{host_pointer<WaitEntry>(request.events_ptr), request.num_events}) {
    const auto found = by_id_.find(entry.event_id);
    if (found == by_id_.end()) {
      return EINVAL;
    }
    const Event& event = *found->second;
    const bool has_news = event.is_set || (entry.last_age != 0 && entry.last_age != event.age);
    watches.push_back({found->second, event.age + (has_news ? 0 : 1), &entry});
  }
  for (const auto& [event, age_to_reach, entry] : watches) {
    event->is_set = event->is_set && !event->resets_itself;
    ++event->waiters;
  }

  const auto is_lost = [](const Watch& watch) { return watch.event->is_destroyed; };
  const auto has_come = [](const Watch& watch) { return watch.event->age >= watch.age_to_reach; };
  // The time-out that means "for ever" is 49 days.
  const bool is_over = changed_.wait_for(lock, std::chrono::milliseconds{request.timeout}, [&] {
    return std::ranges::any_of(watches, is_lost) ||
           (request.wait_for_all != 0 ? std::ranges::all_of(watches, has_come)
                                      : std::ranges::any_of(watches, has_come));
  });
  for (const auto& watch : watches) {
    --watch.event->waiters;
    if (has_come(watch) && watch.entry->last_age != 0) {
      watch.entry->last_age = watch.event->age;
    }
  }
  if (std::ranges::any_of(watches, is_lost)) {
    return EIO;
  }
  request.wait_result = is_over ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
  return 0;
}

}  // namespace amd_sim
