#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

/// What workloads share in making their cases and figures.
namespace gpx::workloads {

inline constexpr double bytes_per_gigabyte = 1e9;
inline constexpr double microsecond = 1e-6;
inline constexpr std::uint32_t poison_word = 0xdead'beef;

/// An option that lists some of `choices`, and by default all.
bench::Option choice_list(const std::string& name, const std::string& help,
                          const std::vector<std::string>& choices);

/// For `Workload::cases`: one case for each item of a `choice_list` option.
decltype(bench::Workload::cases) case_for_each(const std::string& option);

/// The sizes of `--size`, or else those of `defaults` that fit every device. Throws InvalidArgument
/// for a named size that does not.
std::vector<std::uint64_t> fitting_sizes(
    const bench::Values& options, const std::vector<std::uint64_t>& defaults,
    const std::vector<DeviceInfo>& devices,
    const std::function<std::uint64_t(const DeviceInfo&)>& largest);

/// The largest size at which `buffers` buffers fit on the device, with room left for the runtime.
std::uint64_t largest_buffer(const DeviceInfo& device, std::uint64_t buffers);

}  // namespace gpx::workloads
