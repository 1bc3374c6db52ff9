#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/device.hpp>

#include "src/icd/objects/image_limits.hpp"
#include "src/icd/objects/object.hpp"

namespace gpx::icd {

/// A device as the program sees it. Each context opens it for itself.
class Device : public ObjectOf<cl_device_id, CL_INVALID_DEVICE> {
 public:
  explicit Device(DeviceInfo info) : info_{std::move(info)} {}

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] cl_device_type type() const;
  [[nodiscard]] bool is_gpu_of(Vendor vendor) const;
  [[nodiscard]] gpx::Device open() const;

  /// The runtime's answer under the first of `names` that it has.
  [[nodiscard]] std::uint64_t number(std::initializer_list<std::string_view> names,
                                     std::uint64_t otherwise) const;
  /// The runtime's extensions that work through this driver, and the driver's own.
  [[nodiscard]] std::vector<std::string> extensions() const;
  [[nodiscard]] bool has_extension(std::string_view name) const;
  /// The same for the optional features of OpenCL C 3.0.
  [[nodiscard]] std::vector<std::string> features() const;
  [[nodiscard]] bool has_feature(std::string_view name) const;

  /// The largest work-group that programs are told of.
  [[nodiscard]] std::size_t advised_group_limit() const;
  /// The first call opens the device.
  [[nodiscard]] ImageLimits image_limits() const;

  /// The bytes of the buffers and images that the program has here.
  std::atomic<std::size_t>& used_bytes() { return used_bytes_; }

 private:
  DeviceInfo info_;
  std::atomic<std::size_t> used_bytes_{0};
  mutable std::mutex mutex_;
  mutable std::optional<ImageLimits> image_limits_;
};

}  // namespace gpx::icd
