// The vendor packet that the stand-in for aqlprofile writes, and a queue reads.
#pragma once

#include <hsa/hsa_ven_amd_aqlprofile.h>

#include <array>
#include <cstdint>

namespace amd_sim {

// An element of a profile's output buffer.
struct CounterSlot {
  hsa_ven_amd_aqlprofile_event_t event;
  std::uint64_t at_start;
  std::uint64_t value;
};

struct CounterPacket {
  // AMD's own vendor packets have the formats 1 and 2.
  static constexpr std::uint8_t own_format = 0x80;
  static constexpr std::uint64_t whole = 0x73746e756f63;

  std::uint16_t header = 0;
  std::uint8_t format = own_format;
  bool stops = false;
  std::uint32_t slot_count = 0;
  std::uint64_t slots_address = 0;
  std::array<std::uint64_t, 4> unused{};
  // ROCclr copies this packet into the ring header first, so the header does not say it is whole.
  std::uint64_t end_mark = whole;
  std::uint64_t completion_signal = 0;
};
static_assert(sizeof(CounterPacket) == sizeof(hsa_ext_amd_aql_pm4_packet_t));

}  // namespace amd_sim
