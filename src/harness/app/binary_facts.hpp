#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>
#include <gpx/device_info.hpp>

#include "src/harness/app/profile.hpp"
#include "src/inspect/kernel_code.hpp"

namespace gpx::bench {

/// What a kernel's binary and its first launch tell.
struct BinaryFacts {
  Values details{};                         ///< Under the names that `describe_launch` gives them.
  std::vector<inspect::KernelCode> code{};  ///< One on a GPU, else none.
};

/// By kernel. It reads the binaries that the hooks saved in `folder`: gpx's bundles, AMD's code
/// objects and NVIDIA's PTX.
std::map<std::string, BinaryFacts> read_binary_facts(const std::filesystem::path& folder,
                                                     const Profile& run, const DeviceInfo& device,
                                                     bool keeps_assembly);

}  // namespace gpx::bench
