// A hardware queue: a thread that executes the AQL packets of one ring, in order.
#pragma once

#include <hsa/amd_hsa_queue.h>

#include <array>
#include <cstdint>
#include <stop_token>
#include <thread>

#include "../driver/gpu.hpp"

namespace amd_sim {

class Queue {
 public:
  // The read index is a field of the runtime's amd_queue_t, which locates the rest.
  Queue(Gpu& gpu, std::uint64_t ring_address, std::uint64_t read_index_address);

 private:
  using Packet = std::array<std::uint64_t, 8>;

  void serve(const std::stop_token& stop);
  void execute(std::uint64_t address, std::uint64_t index);
  void execute_vendor_packet(Packet& packet);
  void finish(Packet& packet, std::uint64_t index, std::uint64_t start_ticks);
  std::int64_t signal_value(std::uint64_t signal);

  template <class Condition>
  void wait_until(Condition is_met);

  Gpu& gpu_;
  std::uint64_t ring_address_;
  std::uint64_t descriptor_address_;
  std::stop_token stop_;
  std::jthread thread_;
};

}  // namespace amd_sim
