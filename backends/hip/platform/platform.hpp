#pragma once

#include <string>

#include <gpx/device_info.hpp>

#include "backends/hip/api.hpp"
#include "src/hal/counters.hpp"
#include "src/hal/image.hpp"

/// What differs between HIP's AMD and NVIDIA platforms.
namespace gpx::hip::platform {

/// Sets the vendor, the platform's name, the versions and the architecture.
void describe(const hipDeviceProp_t& properties, DeviceInfo& info);

/// Neither query makes a context, which would be slow and take memory.
bool has_priorities(int device);
bool has_images(int device);
/// For the kinds whose limits DeviceInfo lacks.
backend::Extent max_image_size(int device, ImageKind kind);
/// The flags of an array that a surface can be made of.
unsigned surface_array_flags();

backend::ImageCopyLimits image_copy_limits();
/// Whether a copy counts the layers of a 1D array as slices. Else it takes one at a time, as a row.
bool copies_layers_as_slices();
/// Whether a memset of these bytes would write beyond them.
bool would_overrun(const std::byte* start, std::size_t bytes);
/// Rewrites a copy into the form that this runtime carries out rightly.
void adapt_copy(hipMemcpy3DParms& copy);

/// The commands that stream capture is known to record. Any other may run at once instead.
enum class Capture { nothing, launches_and_plain_transfers, everything };
Capture capture_support();

/// For the current device. Throws Unsupported with the reason.
std::unique_ptr<backend::Counters> open_counters(int device);

/// What is missing when the runtime loads but finds no GPU.
std::string explain_no_device();

}  // namespace gpx::hip::platform
