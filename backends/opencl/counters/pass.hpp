#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "backends/opencl/counters/extension.hpp"
#include "backends/opencl/counters/tables.hpp"

namespace gpx::opencl::amd {

/// Holds the clocks steady, and puts them back however the scope ends.
class ProfilingClocks {
 public:
  ProfilingClocks(const Extension& extension, cl_device_id device);
  ProfilingClocks(const ProfilingClocks&) = delete;
  ProfilingClocks& operator=(const ProfilingClocks&) = delete;
  ~ProfilingClocks();

 private:
  const Extension* extension_;
  cl_device_id device_;
};

struct Reading {
  cl_int status = CL_SUCCESS;
  std::uint64_t value = 0;
};

/// Counts while `work` runs, with one reading for each of `selects`. Nothing if the device refuses
/// to begin, and then `work` has not run.
std::optional<std::vector<Reading>> count_pass(const Extension& extension, cl_device_id device,
                                               cl_command_queue queue,
                                               const std::vector<Select>& selects,
                                               const std::function<void()>& work);

}  // namespace gpx::opencl::amd
