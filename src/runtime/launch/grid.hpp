#pragma once

#include <gpx/device_info.hpp>
#include <gpx/kernel.hpp>
#include <gpx/range.hpp>

#include "src/hal/kernel.hpp"

namespace gpx::detail {

/// The dimensions that `range` lacks get the value `unused`.
inline backend::Extent extent_of(const Range& range, std::size_t unused) {
  const auto along = [&](std::size_t axis) {
    return axis < range.dimensions() ? range[axis] : unused;
  };
  return {along(0), along(1), along(2)};
}

inline bool is_empty(const backend::Extent& size) {
  return size[0] == 0 || size[1] == 0 || size[2] == 0;
}

/// "640 x 480"
std::string text_of(const Range& range);

/// gpx chooses, rather than the runtime, so that two backends launch alike and the choice is known.
Range choose_group_size(const DeviceInfo& device, const KernelInfo& kernel, const Range& global);

/// Checks `grid`, and returns a launch with no kernel or arguments yet. Its global size may be 0.
backend::Launch resolve_grid(const DeviceInfo& device, const KernelInfo& kernel, const Grid& grid);

}  // namespace gpx::detail
