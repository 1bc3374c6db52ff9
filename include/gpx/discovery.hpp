#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpx/device.hpp>
#include <gpx/device_info.hpp>
#include <gpx/export.hpp>

namespace gpx {

struct BackendInfo {
  std::string name{};
  std::vector<DeviceInfo> devices{};
  /// Why a runtime or a device is missing, one line each. Never empty if `devices` is.
  std::vector<std::string> problems{};
};

/// "opencl" and "hip", whether or not they have a device. Loads no runtime.
GPX_API std::vector<std::string> backend_names();

/// Loads one backend and reports what it found.
GPX_API const BackendInfo& query_backend(std::string_view name);

/// The devices of every backend.
GPX_API std::vector<DeviceInfo> list_devices();

/// Opens the best device that `selector` matches: AMD GPUs first, then other GPUs, then the rest.
///
/// A selector is `BACKEND[:WHICH]`, where `WHICH` is an index, `gpu`, `cpu` or part of a name or
/// architecture. An empty one stands for `$GPX_DEVICE`, and without that for any device.
/// Throws NoDevice with the reason.
GPX_API Device open_device(std::string_view selector = {}, const DeviceOptions& options = {});

}  // namespace gpx
