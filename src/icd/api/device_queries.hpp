#pragma once

#include <optional>

#include "src/icd/api/answer.hpp"
#include "src/icd/objects/device.hpp"

/// Each answers some of `clGetDeviceInfo`'s queries, and gives nothing for the rest.
namespace gpx::icd {

using MaybeAnswer = std::optional<Answer>;

/// Sizes and counts, of the hardware and of what a kernel may use.
MaybeAnswer query_limit(Device& device, cl_device_info name);
/// What the language and the API offer, and what they lack.
MaybeAnswer query_feature(Device& device, cl_device_info name);
/// `cl_amd_device_attribute_query`, `cl_nv_device_attribute_query` and `cl_khr_pci_bus_info`.
MaybeAnswer query_vendor_attribute(Device& device, cl_device_info name);

}  // namespace gpx::icd
