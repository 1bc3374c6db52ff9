#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gpx::backend {

/// Whether code for `built` runs on `device`. Code for "gfx90a" runs on "gfx90a:xnack-", but code
/// for "gfx90a:xnack+" does not.
bool runs_on(std::string_view built, std::string_view device);

/// True for MI300 and its successors, for which image instructions do not compile, or compile to
/// nothing.
bool lacks_image_hardware(std::string_view target);

/// The compute dies of an AMD GPU, or of a partition of one. Nothing if gpx cannot tell.
std::optional<std::size_t> count_dies(std::string_view target, std::size_t compute_units);

}  // namespace gpx::backend
