#include <gpx/device_info.hpp>

namespace gpx {

std::string_view to_string(DeviceType type) {
  constexpr std::array names{"gpu", "cpu", "other"};
  return names.at(static_cast<std::size_t>(type));
}

std::string_view to_string(Vendor vendor) {
  constexpr std::array names{"amd", "nvidia", "intel", "other"};
  return names.at(static_cast<std::size_t>(vendor));
}

}  // namespace gpx
