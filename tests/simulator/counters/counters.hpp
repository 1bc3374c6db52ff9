// The GPU's performance counters. SQ_WAVES is exact; every other event counts instructions.
#pragma once

#include <atomic>
#include <cstdint>

#include "../machine.hpp"
#include "packet.hpp"

namespace amd_sim {

class Counters {
 public:
  void count_launch(std::uint64_t waves, std::uint64_t instructions);
  void execute(const CounterPacket& packet, Memory& memory) const;

 private:
  std::atomic<std::uint64_t> waves_;
  std::atomic<std::uint64_t> instructions_;
};

}  // namespace amd_sim
