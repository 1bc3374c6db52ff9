#include "counters.hpp"

#include <span>

namespace amd_sim {

void Counters::count_launch(std::uint64_t waves, std::uint64_t instructions) {
  waves_ += waves;
  instructions_ += instructions;
}

void Counters::execute(const CounterPacket& packet, Memory& memory) const {
  constexpr std::uint32_t sq_waves = 4;
  if (memory.range_at(packet.slots_address).size == 0) {
    throw Fault{"counters were released before the GPU had stopped them"};
  }
  auto* slots = reinterpret_cast<CounterSlot*>(
      memory.translate(packet.slots_address, packet.slot_count * sizeof(CounterSlot)));
  for (auto& [event, at_start, value] : std::span{slots, packet.slot_count}) {
    const bool counts_waves = (event.block_name == HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_SQ ||
                               event.block_name == HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_SQCS) &&
                              event.counter_id == sq_waves;
    const std::uint64_t now = counts_waves ? waves_ : instructions_;
    if (packet.stops) {
      value = now - at_start;
    } else {
      at_start = now;
    }
  }
}

}  // namespace amd_sim
