#include "launch.hpp"

#include <cstdlib>
#include <fstream>

#include "../driver/model.hpp"
#include "kernel_name.hpp"

namespace amd_sim {
namespace {

std::uint64_t wave_size_of(Gpu& gpu, std::uint64_t kernel_descriptor) {
  constexpr std::uint64_t properties_offset = 56;
  constexpr unsigned wave32 = 1U << 10U;
  return (gpu.at<std::uint16_t>(kernel_descriptor + properties_offset) & wave32) != 0 ? 32 : 64;
}

std::uint64_t count_waves(const DispatchPacket& packet, std::uint64_t wave_size) {
  std::uint64_t waves = 0;
  // On each axis a group is whole or the partial last one, which gives eight shapes.
  for (unsigned shape = 0; shape < 8; ++shape) {
    std::uint64_t groups = 1;
    std::uint64_t lanes = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::uint32_t whole = packet.workgroup_size.at(axis);
      const bool is_partial = (shape >> axis & 1U) != 0;
      groups *= is_partial ? 1 : packet.grid_size.at(axis) / whole;
      lanes *= is_partial ? packet.grid_size.at(axis) % whole : whole;
    }
    waves += groups * ((lanes + wave_size - 1) / wave_size);
  }
  return waves;
}

// One write for a line, so that several queues and processes can share the file.
void append_line(const char* path, const std::string& line) {
  std::ofstream file{path, std::ios::app};
  if (!(file << line + '\n' << std::flush)) {
    throw Fault{std::string{"cannot write to '"} + path + "', which AMD_SIM_COUNTS names"};
  }
}

}  // namespace

void launch(Gpu& gpu, const Dispatch& dispatch) {
  const DispatchPacket& packet = dispatch.packet;
  std::uint64_t instructions = 0;
  try {
    instructions = run_dispatch(model().target, gpu, dispatch);
  } catch (const Fault& fault) {
    throw Fault{"kernel " + kernel_name(gpu, packet.kernel_object) + ": " + fault.what()};
  }
  const std::uint64_t waves = count_waves(packet, wave_size_of(gpu, packet.kernel_object));
  gpu.counters.count_launch(waves, instructions);

  static const char* const counts = std::getenv("AMD_SIM_COUNTS");
  if (counts != nullptr && *counts != '\0') {
    append_line(counts, kernel_name(gpu, packet.kernel_object) + '\t' + std::to_string(waves) +
                            '\t' + std::to_string(instructions));
  }
}

}  // namespace amd_sim
