#pragma once

#include <string_view>

#include <gpx/export.hpp>

namespace gpx {

/// The version of the library in use, such as "0.1.0".
GPX_API std::string_view version();

}  // namespace gpx
