// AMD's figures are those of LLVM's AMDGPU back end, and NVIDIA's those of CUDA's table of compute
// capabilities. tests/inspect/occupancy_test.cpp holds them against both.
#include "src/inspect/occupancy.hpp"

#include <algorithm>
#include <array>

#include "src/base/text.hpp"

namespace gpx::inspect {
namespace {

constexpr std::size_t kib = 1024;
constexpr std::size_t simds = 4;

std::size_t divide_up(std::size_t amount, std::size_t unit) {
  return (amount + unit - 1) / unit;
}

/// How often `amount`, which is handed out in whole granules, fits into `supply`.
std::size_t times_fitting(std::size_t amount, std::size_t granule, std::size_t supply) {
  return amount == 0 ? supply : supply / (divide_up(amount, granule) * granule);
}

/// The first of equal limits is the one that is named.
Occupancy lowest_of(std::size_t max_waves,
                    std::initializer_list<std::pair<const char*, std::size_t>> limits) {
  Occupancy occupancy{max_waves, max_waves};
  for (const auto& [resource, waves] : limits) {
    if (waves < occupancy.waves) {
      occupancy = {waves, max_waves, resource};
    }
  }
  return occupancy;
}

/// From gfx10, a unit is a work-group processor, and waves of 32 have twice these registers and
/// granules.
struct AmdUnit {
  std::string_view prefix;
  std::size_t max_waves;
  std::size_t registers;
  std::size_t register_granule;
  std::size_t local_bytes;
  std::size_t barriers;
};

constexpr auto amd_units = std::to_array<AmdUnit>({
    {"gfx90a", 8, 512, 8, 64 * kib, 16},
    {"gfx94", 8, 512, 8, 64 * kib, 16},
    {"gfx950", 8, 512, 8, 160 * kib, 16},
    {"gfx90", 10, 256, 4, 64 * kib, 16},
    {"gfx101", 20, 512, 4, 128 * kib, 32},
    {"gfx103", 16, 512, 8, 128 * kib, 32},
    {"gfx1100", 16, 768, 12, 128 * kib, 32},
    {"gfx1101", 16, 768, 12, 128 * kib, 32},
    {"gfx1151", 16, 768, 12, 128 * kib, 32},
    {"gfx11", 16, 512, 8, 128 * kib, 32},
    {"gfx120", 16, 768, 12, 128 * kib, 32},
});

/// From gfx10, every wave has all the scalar registers.
std::size_t waves_by_scalar_registers(std::size_t registers) {
  if (registers <= 88) {
    return registers <= 80 ? 10 : 9;
  }
  return registers <= 100 ? 8 : 7;
}

Occupancy amd_occupancy(const Demand& demand, const AmdUnit& unit) {
  const auto scale = demand.wave_size == 32 ? 2U : 1U;
  const auto group_waves = divide_up(demand.group_size, demand.wave_size);
  const auto waves_of = [&](std::size_t groups) { return divide_up(groups * group_waves, simds); };
  // A group of one wave needs no barrier.
  const auto most_groups = std::min(unit.max_waves * simds / group_waves,
                                    group_waves == 1 ? unit.max_waves * simds : unit.barriers);
  return lowest_of(
      unit.max_waves,
      {{"group size", waves_of(most_groups)},
       {"registers",
        times_fitting(demand.registers, scale * unit.register_granule, scale * unit.registers)},
       {"local memory", waves_of(times_fitting(demand.local_bytes, 512, unit.local_bytes))},
       {"scalar registers", unit.prefix.starts_with("gfx9")
                                ? waves_by_scalar_registers(demand.scalar_registers)
                                : unit.max_waves}});
}

struct Multiprocessor {
  std::string_view version;
  std::size_t max_waves;
  std::size_t max_groups;
  std::size_t local_bytes;
  std::size_t reserved_bytes = kib;  ///< What the driver adds to each group's local memory.
  std::size_t local_granule = 128;
};

constexpr auto multiprocessors = std::to_array<Multiprocessor>({
    {"70", 64, 32, 96 * kib, 0, 256},
    {"75", 32, 16, 64 * kib, 0, 256},
    {"80", 64, 32, 164 * kib},
    {"86", 48, 16, 100 * kib},
    {"87", 48, 16, 164 * kib},
    {"89", 48, 24, 100 * kib},
    {"90", 64, 32, 228 * kib},
    {"100", 64, 32, 228 * kib},
    {"120", 48, 24, 100 * kib},
});

Occupancy nvidia_occupancy(const Demand& demand, const Multiprocessor& unit) {
  constexpr std::size_t registers_of_simd = 512;
  const auto group_waves = divide_up(demand.group_size, demand.wave_size);
  const auto in_whole_groups = [&](std::size_t waves) { return waves - (waves % group_waves); };
  const auto groups_by_local_memory =
      times_fitting(demand.local_bytes + unit.reserved_bytes, unit.local_granule, unit.local_bytes);
  return lowest_of(
      unit.max_waves,
      {{"group size", in_whole_groups(std::min(unit.max_waves, unit.max_groups * group_waves))},
       {"registers",
        in_whole_groups(simds * times_fitting(demand.registers, 8, registers_of_simd))},
       {"local memory", groups_by_local_memory * group_waves}});
}

}  // namespace

std::optional<Occupancy> occupancy_of(const Demand& demand, std::string_view architecture) {
  if (demand.group_size == 0 || demand.wave_size == 0) {
    return std::nullopt;
  }
  for (const auto& unit : amd_units) {
    if (architecture.starts_with(unit.prefix)) {
      return amd_occupancy(demand, unit);
    }
  }
  for (const auto& unit : multiprocessors) {
    if (base::leading_digits(base::after(architecture, "sm_")) == unit.version) {
      return nvidia_occupancy(demand, unit);
    }
  }
  return std::nullopt;
}

}  // namespace gpx::inspect
