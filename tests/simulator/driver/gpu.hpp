// What the driver and all queues of one process share.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "../counters/counters.hpp"
#include "../machine.hpp"
#include "address_space.hpp"
#include "events.hpp"

namespace amd_sim {

class Gpu final : public Memory {
 public:
  AddressSpace addresses;
  Events events;
  Counters counters;

  Range range_at(std::uint64_t gpu_address) override { return addresses.range_at(gpu_address); }
  void raise_interrupt() override { events.set_those_with_mail(); }

  template <class T>
  T& at(std::uint64_t gpu_address) {
    return *reinterpret_cast<T*>(translate(gpu_address, sizeof(T)));
  }

  // A doorbell is a plain store, so queues must poll. This ends their naps when news is likely.
  void wake_queues() { news_.notify_all(); }

  void nap(std::chrono::microseconds longest) {
    std::unique_lock lock{nap_mutex_};
    news_.wait_for(lock, longest);
  }

 private:
  std::mutex nap_mutex_;
  std::condition_variable news_;
};

}  // namespace amd_sim
