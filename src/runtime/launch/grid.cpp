#include "src/runtime/launch/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include <gpx/error.hpp>

namespace gpx::detail {
namespace {

using backend::Extent;

/// The most that AMD's OpenCL allows by default, and a good size on every GPU.
constexpr std::size_t preferred_group_size = 256;
/// A size above this is a negative number that was converted to `size_t`.
constexpr std::size_t max_global_size = std::numeric_limits<std::int64_t>::max();

[[noreturn]] void refuse_grid(const KernelInfo& kernel, const std::string& cause) {
  throw InvalidArgument{fmt::format("cannot launch {}: {}", kernel.name, cause)};
}

/// The largest divisor of `size` up to `limit`, of whole subgroups if there is one.
std::size_t largest_divisor(std::size_t size, std::size_t limit, std::size_t subgroup) {
  limit = std::min(limit, std::max<std::size_t>(size, 1));
  for (const auto step : {subgroup, std::size_t{1}}) {
    for (auto divisor = limit / step * step; divisor > 0; divisor -= step) {
      if (size % divisor == 0) {
        return divisor;
      }
    }
  }
  return 1;
}

Extent choose_extent(const DeviceInfo& device, const KernelInfo& kernel, const Extent& global) {
  if (kernel.required_group_size.dimensions() != 0) {
    return extent_of(kernel.required_group_size, 1);
  }
  const auto budget = std::min(preferred_group_size, kernel.max_group_size);
  const auto fit = [&](std::size_t axis, std::size_t limit) {
    return largest_divisor(global[axis], std::min(limit, device.max_group_extent[axis]),
                           axis == 0 ? device.subgroup_size : 1);
  };
  Extent local{1, 1, 1};
  if (global[1] > 1 || global[2] > 1) {
    // Rows of 32 keep accesses coalesced, and leave room for a tile.
    const auto row = fit(0, std::min<std::size_t>(budget, 32));
    local[1] = fit(1, budget / row);
    local[2] = fit(2, budget / row / local[1]);
  }
  local[0] = fit(0, budget / local[1] / local[2]);
  return local;
}

void check_global(const KernelInfo& kernel, const Grid& grid) {
  const auto dimensions = grid.global.dimensions();
  if (dimensions == 0) {
    refuse_grid(kernel, "the global size is not given");
  }
  for (const auto* range : {&grid.local, &grid.offset}) {
    if (range->dimensions() != 0 && range->dimensions() != dimensions) {
      refuse_grid(kernel, fmt::format("the global size {} has {} dimensions, but {} has {}",
                                      text_of(grid.global), dimensions,
                                      range == &grid.local ? "the local size" : "the offset",
                                      range->dimensions()));
    }
  }
  std::int64_t total = 1;
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (grid.offset[axis] > max_global_size) {
      refuse_grid(kernel, fmt::format("the offset {} is negative", text_of(grid.offset)));
    }
    if (grid.global[axis] > max_global_size - grid.offset[axis] ||
        __builtin_mul_overflow(total, grid.global[axis], &total)) {
      refuse_grid(kernel,
                  fmt::format("the global size {} is negative or overflows", text_of(grid.global)));
    }
  }
}

void check_local(const DeviceInfo& device, const KernelInfo& kernel, const Grid& grid,
                 const Extent& global, const Extent& local) {
  const auto& required = kernel.required_group_size;
  const auto text = [&] { return text_of(grid.local.dimensions() != 0 ? grid.local : required); };
  if (required.dimensions() != 0 && local != extent_of(required, 1)) {
    refuse_grid(kernel, fmt::format("the local size is {}, but the kernel requires {}", text(),
                                    text_of(required)));
  }
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    if (local[axis] == 0 || local[axis] > device.max_group_extent[axis]) {
      refuse_grid(kernel, fmt::format("the local size is {}, but dimension {} must be from 1 to {}",
                                      text(), axis, device.max_group_extent[axis]));
    }
    if (global[axis] % local[axis] != 0) {
      refuse_grid(kernel, fmt::format("the local size {} does not divide the global size {}",
                                      text(), text_of(grid.global)));
    }
  }
  if (local[0] * local[1] * local[2] > kernel.max_group_size) {
    refuse_grid(kernel,
                fmt::format("the local size is {}, but the kernel allows at most {} work-items",
                            text(), kernel.max_group_size));
  }
}

}  // namespace

std::string text_of(const Range& range) {
  std::string text;
  for (std::size_t axis = 0; axis < range.dimensions(); ++axis) {
    text += fmt::format("{}{}", axis == 0 ? "" : " x ", static_cast<std::int64_t>(range[axis]));
  }
  return text;
}

Range choose_group_size(const DeviceInfo& device, const KernelInfo& kernel, const Range& global) {
  check_global(kernel, {.global = global});
  const auto [x, y, z] = choose_extent(device, kernel, extent_of(global, 1));
  return std::array<Range, 3>{Range{x}, Range{x, y}, Range{x, y, z}}.at(global.dimensions() - 1);
}

backend::Launch resolve_grid(const DeviceInfo& device, const KernelInfo& kernel, const Grid& grid) {
  check_global(kernel, grid);
  const auto global = extent_of(grid.global, 1);
  const auto local = grid.local.dimensions() != 0 ? extent_of(grid.local, 1)
                                                  : choose_extent(device, kernel, global);
  check_local(device, kernel, grid, global, local);
  return {.dimensions = grid.global.dimensions(),
          .global = global,
          .local = local,
          .offset = extent_of(grid.offset, 0),
          .arguments = {},
          .runtime_chooses_local = grid.runtime_chooses_local && grid.local.dimensions() == 0 &&
                                   kernel.required_group_size.dimensions() == 0};
}

}  // namespace gpx::detail
