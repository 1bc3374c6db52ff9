#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gpx::inspect {

/// What a launch takes of a compute unit.
struct Demand {
  std::size_t registers = 0;  ///< Vector and accumulator registers, of each work-item.
  std::size_t scalar_registers = 0;
  std::size_t local_bytes = 0;  ///< Of each work-group.
  std::size_t group_size = 1;
  std::size_t wave_size = 1;
};

/// The waves that can be resident at once: on a SIMD of AMD's, or a multiprocessor of NVIDIA's.
struct Occupancy {
  std::size_t waves = 0;
  std::size_t max_waves = 0;
  /// "registers", "scalar registers", "local memory" or "group size"; empty at `max_waves`.
  std::string limit{};
};

/// Nothing for an architecture whose resources gpx does not know.
std::optional<Occupancy> occupancy_of(const Demand& demand, std::string_view architecture);

}  // namespace gpx::inspect
