#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gpx::base {

/// PTX has no registers yet, and NVIDIA's OpenCL tells them only in the log of a verbose build,
/// which `build` returns for some PTX. Returns logs that cover `kernels`.
std::string assembler_report(std::string_view ptx, const std::vector<std::string>& kernels,
                             const std::function<std::string(const std::string& ptx)>& build);

}  // namespace gpx::base
