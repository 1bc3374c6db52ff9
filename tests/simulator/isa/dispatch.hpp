// Runs a kernel by interpreting its instructions.
#pragma once

#include <array>
#include <cstdint>

#include "../machine.hpp"

namespace amd_sim {

// The layout of hsa_kernel_dispatch_packet_t, so a packet can be copied over it.
struct DispatchPacket {
  std::uint16_t header = 0;
  std::uint16_t setup = 0;
  std::array<std::uint16_t, 3> workgroup_size{1, 1, 1};
  std::uint16_t reserved0 = 0;
  std::array<std::uint32_t, 3> grid_size{1, 1, 1};
  std::uint32_t private_segment_size = 0;
  std::uint32_t group_segment_size = 0;
  std::uint64_t kernel_object = 0;
  std::uint64_t kernarg_address = 0;
  std::uint64_t reserved2 = 0;
  std::uint64_t completion_signal = 0;
};
static_assert(sizeof(DispatchPacket) == 64);

struct Dispatch {
  // The GPU's addresses of the packet and of its amd_queue_t, which kernels read.
  std::uint64_t packet_address = 0;
  std::uint64_t queue_address = 0;
  std::uint64_t id = 0;
  DispatchPacket packet;
};

// Returns the number of wave instructions executed, or throws Fault. Several threads may call it
// at once.
std::uint64_t run_dispatch(Target target, Memory& memory, const Dispatch& dispatch);

// Call this when code has been loaded, since it may lie where other code was.
void forget_decoded_code();

}  // namespace amd_sim
