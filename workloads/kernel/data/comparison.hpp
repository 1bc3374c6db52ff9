#pragma once

#include <span>
#include <string>

#include "workloads/kernel/data/array.hpp"

namespace gpx::workloads::kernel {

/// Empty if the two agree; otherwise the first difference, such as "y[3] is 1, but SOURCE has 2".
///
/// Integers must be equal. A float, or a normalised channel, may be off by `tolerance` times the
/// expected magnitude. Near zero that would fail on any cancellation, so a magnitude counts as no
/// less than the array's largest or 1, whichever is smaller. A NaN equals any NaN.
/// Structs are compared field by field, each with a largest value of its own, and padding never
/// counts. Of `layout`, only the type is used.
std::string compare(const Array& layout, std::span<const std::byte> actual,
                    std::span<const std::byte> expected, double tolerance, const std::string& name,
                    const std::string& source);

/// Whether some value changed, and every value that changed is now NaN.
bool is_all_nan(const Array& layout, std::span<const std::byte> before,
                std::span<const std::byte> after);

}  // namespace gpx::workloads::kernel
