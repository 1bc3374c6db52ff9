#pragma once

#include <string_view>

namespace gpx::backend {

/// Whether code for `built` runs on `device`. Code for "gfx90a" runs on "gfx90a:xnack-", but code
/// for "gfx90a:xnack+" does not.
bool runs_on(std::string_view built, std::string_view device);

/// True for MI300 and its successors, for which image instructions do not compile, or compile to
/// nothing.
bool lacks_image_hardware(std::string_view target);

}  // namespace gpx::backend
