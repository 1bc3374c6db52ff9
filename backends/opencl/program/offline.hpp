#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/opencl/api.hpp"
#include "src/hal/program.hpp"

namespace gpx::opencl {

/// AMD's compile-only devices, one for each architecture that its runtime knows.
class OfflineDevices {
 public:
  /// Tries each platform, since no extension string tells of them reliably.
  explicit OfflineDevices(const std::vector<cl_platform_id>& platforms);

  [[nodiscard]] std::vector<std::string> targets() const;
  [[nodiscard]] backend::CodeObject compile(const backend::BuildRequest& request,
                                            const std::string& target) const;

 private:
  Owned<cl_context> context_;
  std::map<std::string, cl_device_id> devices_;
};

}  // namespace gpx::opencl
