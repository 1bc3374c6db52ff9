#pragma once

#include <filesystem>

namespace gpx::support {

/// Where the plugins and helper programs are: `gpx/` beside the library in use.
std::filesystem::path plugin_directory();

}  // namespace gpx::support
