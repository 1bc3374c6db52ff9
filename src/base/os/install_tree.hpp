#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gpx::base {

/// Where the plugins and helper programs are: `gpx/` beside the library in use.
std::filesystem::path plugin_directory();

/// This program, and the libraries that it has loaded.
std::vector<std::string> loaded_files();

}  // namespace gpx::base
