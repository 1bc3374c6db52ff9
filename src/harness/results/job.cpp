#include <algorithm>

#include <gpx/bench/job.hpp>

namespace gpx::bench {

Values describe_launch(const Program& program, const Kernel& kernel, const Grid& grid) {
  const auto local = grid.local.dimensions() != 0 ? grid.local : kernel.group_size_for(grid.global);
  std::vector<std::uint64_t> group_size(local.dimensions());
  for (std::size_t axis = 0; axis < group_size.size(); ++axis) {
    group_size[axis] = local[axis];
  }
  Values details{{"compiler", program.compiler()}, {"group_size", group_size}};
  if (const auto& registers = kernel.info().registers) {
    details.set("registers", *registers);
  }
  if (const auto& spill_bytes = kernel.info().spill_bytes) {
    details.set("spill_bytes", *spill_bytes);
  }
  if (std::ranges::count(kernel.info().parameters, ParameterKind::image, &Parameter::kind) != 0) {
    details.set("takes_images", true);
  }
  return details;
}

Values describe_launch(const LaunchInfo& launch) {
  return describe_launch(launch.program, launch.kernel, launch.grid);
}

}  // namespace gpx::bench
