// Stands in for AMD's aqlprofile, which neither Debian nor conda-forge has. It is a library of its
// own, with the functions that ROCclr calls for clCreatePerfCounterAMD's counters.
#include <algorithm>
#include <cstring>
#include <span>

#pragma GCC visibility push(default)
#include <hsa/hsa_ven_amd_aqlprofile.h>
#pragma GCC visibility pop

#include "packet.hpp"

namespace amd_sim {
namespace {

using Event = hsa_ven_amd_aqlprofile_event_t;
using Profile = hsa_ven_amd_aqlprofile_profile_t;

// How many events one instance of a block counts at once, as in aqlprofile's gfx9_block_info.h.
std::ptrdiff_t registers_of(hsa_ven_amd_aqlprofile_block_name_t block) {
  switch (block) {
    case HSA_VEN_AMD_AQLPROFILE_BLOCKS_NUMBER:  // ROCclr's name for a block that it cannot map.
      return 0;
    case HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_SQ:
    case HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_SQCS:
      return 8;
    case HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_TCC:
    case HSA_VEN_AMD_AQLPROFILE_BLOCK_NAME_TCP:
      return 4;
    default:
      return 2;
  }
}

bool fit_the_registers(std::span<const Event> events) {
  return std::ranges::all_of(events, [&](const Event& event) {
    const auto shares_block = [&](const Event& other) {
      return other.block_name == event.block_name && other.block_index == event.block_index;
    };
    return std::ranges::count_if(events, shares_block) <= registers_of(event.block_name);
  });
}

std::span<CounterSlot> slots_of(const Profile& profile) {
  return {static_cast<CounterSlot*>(profile.output_buffer.ptr),
          profile.output_buffer.ptr != nullptr ? profile.event_count : 0};
}

hsa_status_t write_packet(const Profile& profile, bool stops, void* destination) {
  if (slots_of(profile).empty()) {
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
  const CounterPacket packet{
      .stops = stops,
      .slot_count = profile.event_count,
      .slots_address = reinterpret_cast<std::uint64_t>(profile.output_buffer.ptr)};
  std::memcpy(destination, &packet, sizeof packet);
  return HSA_STATUS_SUCCESS;
}

}  // namespace
}  // namespace amd_sim

std::uint32_t hsa_ven_amd_aqlprofile_version_major() {
  return HSA_AQLPROFILE_VERSION_MAJOR;
}

hsa_status_t hsa_ven_amd_aqlprofile_start(amd_sim::Profile* profile,
                                          hsa_ext_amd_aql_pm4_packet_t* packet) {
  const std::span events{profile->events, profile->event_count};
  if (!amd_sim::fit_the_registers(events)) {
    return HSA_STATUS_ERROR;
  }
  // Without a packet, the caller asks how large the buffers must be.
  if (packet == nullptr) {
    profile->command_buffer.size = sizeof(amd_sim::CounterPacket);
    profile->output_buffer.size = profile->event_count * sizeof(amd_sim::CounterSlot);
    return HSA_STATUS_SUCCESS;
  }
  auto event = events.begin();
  for (auto& slot : amd_sim::slots_of(*profile)) {
    slot = {.event = *event++, .at_start = 0, .value = 0};
  }
  return amd_sim::write_packet(*profile, false, packet);
}

hsa_status_t hsa_ven_amd_aqlprofile_stop(const amd_sim::Profile* profile,
                                         hsa_ext_amd_aql_pm4_packet_t* packet) {
  return amd_sim::write_packet(*profile, true, packet);
}

hsa_status_t hsa_ven_amd_aqlprofile_iterate_data(const amd_sim::Profile* profile,
                                                 hsa_ven_amd_aqlprofile_data_callback_t callback,
                                                 void* context) {
  for (const auto& slot : amd_sim::slots_of(*profile)) {
    hsa_ven_amd_aqlprofile_info_data_t sample{};
    sample.pmc_data = {slot.event, slot.value};
    const hsa_status_t status = callback(HSA_VEN_AMD_AQLPROFILE_INFO_PMC_DATA, &sample, context);
    if (status != HSA_STATUS_SUCCESS) {
      return status == HSA_STATUS_INFO_BREAK ? HSA_STATUS_SUCCESS : status;
    }
  }
  return HSA_STATUS_SUCCESS;
}
