#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <gpx/export.hpp>

namespace gpx {

/// A hardware counter that a device offers.
struct CounterInfo {
  std::string name{};
  /// For a portable name such as "waves", the vendor's counter behind it. Otherwise empty.
  std::string vendor_name{};
};

enum class CounterStatus {
  ok,
  partial,      ///< The value covers only a part of the hardware.
  unsupported,  ///< The device has no counter of this name.
  failed,       ///< The runtime refused it, or gave no value.
};

GPX_API std::string_view to_string(CounterStatus status);

struct CounterValue {
  std::string name{};  ///< As it was asked for.
  CounterStatus status = CounterStatus::unsupported;
  std::optional<double> value{};  ///< If `ok` or `partial`.
  std::string reason{};           ///< Unless `ok`.
};

}  // namespace gpx
