#include "src/harness/worker/launch_code.hpp"

#include <map>

#include "src/code/object/bundle_file.hpp"
#include "src/inspect/inspector.hpp"

namespace gpx::bench {
namespace {

std::size_t group_items_of(const LaunchInfo& launch) {
  const auto& grid = launch.grid;
  const auto local =
      grid.local.dimensions() != 0 ? grid.local : launch.kernel.group_size_for(grid.global);
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < local.dimensions(); ++axis) {
    items *= local[axis];
  }
  return items;
}

}  // namespace

std::vector<inspect::KernelCode> inspect_launches(const DeviceInfo& device,
                                                  const std::vector<LaunchInfo>& launches) {
  std::vector<inspect::KernelCode> kernels;
  if (!inspect::can_inspect(device.architecture)) {
    return kernels;
  }
  std::map<std::string, inspect::Inspector> programs;
  for (const auto& launch : launches) {
    const auto bundle = launch.program.bundle().to_bytes();
    const auto& inspector =
        programs.try_emplace(bundle, code::parse_bundle_file(bundle, "the program").front())
            .first->second;
    const auto& loaded = launch.kernel.info();
    if (const auto* found = inspector.find(loaded.name)) {
      auto kernel = *found;
      // Without NVIDIA's assembler, only the driver knows them.
      kernel.info.registers = loaded.registers;
      kernels.push_back(
          inspector.inspect(kernel, {group_items_of(launch), launch.local_argument_bytes}));
    }
  }
  return kernels;
}

}  // namespace gpx::bench
