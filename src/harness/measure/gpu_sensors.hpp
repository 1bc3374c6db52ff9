#pragma once

#include <cstddef>
#include <optional>

#include <gpx/device_info.hpp>

namespace gpx::bench {

/// What the kernel driver tells of a GPU. It loads no compute runtime. An answer is nothing where
/// the driver gives none.
class GpuSensors {
 public:
  GpuSensors() = default;
  GpuSensors(const GpuSensors&) = delete;
  GpuSensors& operator=(const GpuSensors&) = delete;
  virtual ~GpuSensors() = default;

  /// Of the compute units, at this moment.
  [[nodiscard]] virtual std::optional<std::size_t> clock_mhz() const { return {}; }
  /// Those that can compute on it, gpx's own included. A container cannot tell which they are.
  [[nodiscard]] virtual std::optional<std::size_t> processes() const { return {}; }

  /// Waits a moment and asks again before it says yes, since the driver may still list a process
  /// that has ended.
  [[nodiscard]] bool has_more_processes_than(std::size_t own) const;
};

/// From sysfs for AMD, and from NVML for NVIDIA. They last as long as the process.
const GpuSensors& sensors_of(const DeviceInfo& device);

}  // namespace gpx::bench
