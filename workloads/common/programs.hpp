#pragma once

#include <string>
#include <string_view>

#include <gpx/device.hpp>

/// The built-in kernel NAME in `language`. Include "kernels/cl/NAME.hpp" and its HIP twin first.
#define GPX_KERNEL_SOURCE(NAME, language) \
  gpx::workloads::source_in(language, gpx::kernels::cl_##NAME, gpx::kernels::hip_##NAME, #NAME)

namespace gpx::workloads {

Source source_in(Language language, std::string_view opencl_c, std::string_view hip,
                 const std::string& name);

/// The defines that let the hash kernels use a device's own instructions.
BuildOptions hash_options(const DeviceInfo& device, bool is_tuned);

/// How many hashes a work-item should compute in the lanes of its vectors: 1 except on a CPU.
std::size_t hash_lanes(const DeviceInfo& device, Language language);

/// At least `items` work-items, in whole groups.
Grid grid_of(std::size_t items, std::size_t group_size);

/// The variant `tuned` takes the library's fast paths where they were measured to be faster,
/// `native` never takes them, and any other variant always does.
QueueOptions queue_for_variant(const std::string& variant);

}  // namespace gpx::workloads
