#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpx/bundle.hpp>
#include <gpx/export.hpp>
#include <gpx/source.hpp>

/// AMD's OpenCL compiles for GPUs that the machine does not have (`cl_amd_offline_devices`).
namespace gpx {

/// Returns the architectures of the offline devices, such as "gfx90a:xnack-". Throws NoDevice if no
/// OpenCL platform has any. AMD lists some that its compiler does not know.
GPX_API std::vector<std::string> list_offline_devices();

/// Compiles OpenCL C for the first offline device that `architecture`, such as "gfx90a", matches.
/// Throws NoDevice if none does, Unsupported if nothing compiles for it, and BuildError if the
/// source does not compile.
GPX_API Bundle compile_for_offline_device(std::string_view architecture, const Source& source,
                                          const BuildOptions& options = {});

}  // namespace gpx
