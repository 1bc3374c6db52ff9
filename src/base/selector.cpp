#include "src/base/selector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::base {
namespace {

bool matches(const DeviceInfo& device, const std::string& which) {
  if (const auto index = parse_whole_number(which)) {
    return device.index == *index;
  }
  if (which == "gpu" || which == "cpu") {
    return device.type == (which == "gpu" ? DeviceType::gpu : DeviceType::cpu);
  }
  return lowercase(device.name).find(which) != std::string::npos ||
         lowercase(device.architecture).find(which) != std::string::npos;
}

std::string why_empty(const BackendInfo& backend) {
  return fmt::format("no {} device: {}", backend.name, join(backend.problems, "; "));
}

}  // namespace

Selector parse_selector(std::string_view text) {
  const auto colon = text.find(':');
  Selector selector{
      .backend = lowercase(trim(text.substr(0, colon))),
      .which = std::string{colon == std::string_view::npos ? "" : trim(text.substr(colon + 1))}};
  const std::vector<std::string> names{known_backends.begin(), known_backends.end()};
  if (std::ranges::find(names, selector.backend) == names.end()) {
    throw InvalidArgument{
        fmt::format("unknown device {}; use BACKEND[:WHICH], where BACKEND is {}, and WHICH is an "
                    "index, gpu, cpu or part of a name",
                    quote(text), join(names, " or "))};
  }
  return selector;
}

std::string selector_of(const DeviceInfo& device) {
  return fmt::format("{}:{}", device.backend, device.index);
}

int rank_of(const DeviceInfo& device) {
  if (device.type != DeviceType::gpu) {
    return 2;
  }
  return device.vendor == Vendor::amd ? 0 : 1;
}

const DeviceInfo& select_device(const BackendInfo& backend, std::string_view which) {
  if (backend.devices.empty()) {
    throw NoDevice{why_empty(backend)};
  }
  const DeviceInfo* best = nullptr;
  std::vector<std::string> choices;
  for (const auto& device : backend.devices) {
    choices.push_back(fmt::format("{} ({})", selector_of(device), one_line(device.name)));
    if (matches(device, lowercase(which)) &&
        (best == nullptr || rank_of(device) < rank_of(*best))) {
      best = &device;
    }
  }
  if (best == nullptr) {
    throw NoDevice{fmt::format("no {} device matches {}; choose from {}", backend.name,
                               quote(which), join(choices))};
  }
  return *best;
}

std::vector<DeviceInfo> select_devices(
    const std::vector<std::string>& selectors,
    const std::function<const BackendInfo&(std::string_view)>& query) {
  std::vector<DeviceInfo> devices;
  for (const auto& text : selectors) {
    const auto [backend, which] = parse_selector(text);
    devices.push_back(select_device(query(backend), which));
  }
  return devices;
}

DeviceInfo select_best_device(const std::function<const BackendInfo&(std::string_view)>& query) {
  std::optional<DeviceInfo> best;
  std::vector<std::string> reasons;
  for (const auto name : known_backends) {
    if (best && rank_of(*best) == 0) {
      break;
    }
    const auto& backend = query(name);
    if (backend.devices.empty()) {
      reasons.push_back(why_empty(backend));
    } else if (const auto& device = select_device(backend, "");
               !best || rank_of(device) < rank_of(*best)) {
      best = device;
    }
  }
  if (!best) {
    throw NoDevice{join(reasons, "; ")};
  }
  return *best;
}

}  // namespace gpx::base
