#pragma once

#include <array>
#include <string>

#include <gpx/bench/values.hpp>
#include <gpx/range.hpp>

#include "workloads/kernel/expression.hpp"

namespace gpx::workloads::kernel {

/// In the order in which they are evaluated, so that a global size may depend on the local one.
inline constexpr std::array range_names{"local", "global", "offset"};

bool is_range_name(std::string_view name);

/// Evaluates each range that `texts` has, and returns the extents by the same keys. It adds them to
/// `names` too, as `local_x`, `local_y`, `local_z` and `local`, which is the same as `local_x`.
bench::Values evaluate_ranges(const bench::Values& texts, Names& names);

Grid grid_of(const bench::Values& ranges);

}  // namespace gpx::workloads::kernel
