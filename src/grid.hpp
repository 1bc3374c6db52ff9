#pragma once

#include <gpx/backend/kernel.hpp>
#include <gpx/device_info.hpp>
#include <gpx/kernel.hpp>
#include <gpx/range.hpp>

namespace gpx::detail {

/// `unused` stands in the dimensions that `range` lacks.
backend::Extent extent_of(const Range& range, std::size_t unused);
/// "640 x 480"
std::string text_of(const Range& range);

/// gpx chooses, rather than the runtime, so that two backends launch alike and the choice is known.
Range choose_group_size(const DeviceInfo& device, const KernelInfo& kernel, const Range& global);

/// Checks `grid`, and puts its sizes into `launch`. Returns false if it has no work-items.
bool resolve_grid(const DeviceInfo& device, const KernelInfo& kernel, const Grid& grid,
                  backend::Launch& launch);

}  // namespace gpx::detail
