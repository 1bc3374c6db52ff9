#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// Finding OpenCL drivers as the loaders do, and steering the loaders.
namespace gpx::base {

/// Where the drivers are that the user's loader finds, as GPX_OPENCL_VENDORS lists them.
std::string opencl_vendors();

/// The libraries of such a list. As for ocl-icd, each item is a folder of .icd files, one such
/// file, or a library.
std::vector<std::string> opencl_drivers_in(const std::string& vendors);

/// Loads a driver for good, and returns its `clIcdGetPlatformIDsKHR`. Null if it does not load.
void* open_opencl_driver(const std::string& library);

/// The "NAME=VALUE" entries with which every loader finds `driver` alone.
std::vector<std::string> environment_for_only(const std::filesystem::path& driver);

/// gpx's own driver, beside the library in use.
std::filesystem::path own_opencl_driver();

}  // namespace gpx::base
