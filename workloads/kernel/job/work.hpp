#pragma once

#include <string>
#include <vector>

#include "workloads/kernel/job/device_array.hpp"
#include "workloads/kernel/job/signature.hpp"
#include "workloads/kernel/job/steps.hpp"

namespace gpx::workloads::kernel {

/// A buffer or image argument. The steps of a sequence share it.
struct Resource {
  std::string name;
  std::size_t position;  ///< In `Work::signature`; past its end for a step's own argument.
  Argument argument;     ///< With the contents that the user gave.
  DeviceArray array;
};

struct Launch {
  /// A parameter that takes a resource.
  struct Use {
    std::size_t parameter;
    std::size_t resource;
    bool may_read;  ///< False if the kernel is known only to write to it.
  };

  Kernel kernel{};
  Grid grid{};
  Arguments arguments{};
  std::vector<Use> uses{};
  std::size_t local_argument_bytes = 0;
};

/// The user's steps with their arguments, ready to launch on one arm.
struct Work {
  /// The arguments as `--expect`, `--save`, `--tolerance` and `--ignore` name them.
  Signature signature;
  std::vector<Resource> resources{};
  std::vector<Launch> launches{};

  /// Throws InvalidArgument if there is no such buffer or image.
  [[nodiscard]] std::size_t resource_named(const std::string& name) const;
};

/// In a sweep, throws Unsupported if the arguments are more than the device can take.
Work bind_steps(const bench::Setup& setup, const Steps& steps);

}  // namespace gpx::workloads::kernel
