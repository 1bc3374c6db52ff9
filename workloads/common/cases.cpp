#include "workloads/common/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::workloads {

bench::Option choice_list(const std::string& name, const std::string& help,
                          const std::vector<std::string>& choices) {
  return {name, bench::OptionKind::text_list, help, base::join(choices, ","), choices};
}

decltype(bench::Workload::cases) case_for_each(const std::string& option) {
  return [option](const bench::Values& options, const auto& /*devices*/) {
    std::vector<bench::Values> cases;
    for (const auto& item : options.texts(option)) {
      cases.push_back({{option, item}});
    }
    return cases;
  };
}

std::vector<std::uint64_t> fitting_sizes(
    const bench::Values& options, const std::vector<std::uint64_t>& defaults,
    const std::vector<DeviceInfo>& devices,
    const std::function<std::uint64_t(const DeviceInfo&)>& largest) {
  auto sizes = options.has("size") ? options.numbers("size") : defaults;
  for (const auto& device : devices) {
    const auto most = largest(device);
    if (options.has("size") && std::ranges::max(sizes) > most) {
      throw InvalidArgument{fmt::format("--size {} is more than {} can hold: at most {}",
                                        std::ranges::max(sizes), device.name, most)};
    }
    std::erase_if(sizes, [&](std::uint64_t size) { return size > most; });
  }
  return sizes;
}

std::uint64_t largest_buffer(const DeviceInfo& device, std::uint64_t buffers) {
  return std::min(device.max_buffer_size, device.global_memory / 8 * 7 / buffers);
}

}  // namespace gpx::workloads
