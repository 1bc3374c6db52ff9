#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/discovery.hpp>

namespace gpx::base {

/// Every backend, in the order in which they are preferred.
inline constexpr std::array<std::string_view, 2> known_backends{"opencl", "hip"};

/// A device as users name it: `BACKEND[:WHICH]`.
struct Selector {
  std::string backend;
  std::string which;
};

/// Throws InvalidArgument for an unknown backend.
Selector parse_selector(std::string_view text);

/// "opencl:1"
std::string selector_of(const DeviceInfo& device);

/// Lower ranks are preferred: 0 for an AMD GPU, 1 for another GPU, and 2 for the rest.
int rank_of(const DeviceInfo& device);

/// The best match. Throws NoDevice with the reason, or with what there is to choose from.
const DeviceInfo& select_device(const BackendInfo& backend, std::string_view which);

/// The best match of each selector, in their order.
std::vector<DeviceInfo> select_devices(
    const std::vector<std::string>& selectors,
    const std::function<const BackendInfo&(std::string_view)>& query);

/// The best device of any backend. Throws NoDevice with every backend's reason.
/// `query` is not called for backends that could not offer a better one.
DeviceInfo select_best_device(const std::function<const BackendInfo&(std::string_view)>& query);

}  // namespace gpx::base
