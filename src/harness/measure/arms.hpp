#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/discovery.hpp>

#include "src/harness/request/request.hpp"
#include "src/harness/results/result.hpp"

namespace gpx::bench {

using BackendQuery = std::function<const BackendInfo&(std::string_view name)>;

/// Every device, language and variant that was asked for, in that order. A device that is missing
/// gives arms with a skip reason.
std::vector<Arm> plan_arms(const Request& request, const Task& task, const BackendQuery& query);

/// Whether two runtimes' devices have one identity, or one PCI address as far as both tell it.
bool may_be_same_card(const DeviceInfo& left, const DeviceInfo& right);

/// The most bytes that a buffer can hold on any device that was asked for, and at least 256 MiB.
std::size_t largest_buffer(const Request& request, const BackendQuery& query);

}  // namespace gpx::bench
