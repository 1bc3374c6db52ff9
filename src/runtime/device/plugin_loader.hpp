#pragma once

#include <array>
#include <string_view>

#include "src/hal/plugin.hpp"

namespace gpx::detail {

struct PluginName {
  std::string_view backend;
  std::string_view file;
  std::string_view runtime;  ///< What a user would install.
};

inline constexpr PluginName opencl_plugin{"opencl", "gpx-opencl.so", "OpenCL"};

inline constexpr auto plugin_names = std::to_array<PluginName>({
    opencl_plugin,
    {"hip", "gpx-hip-amd.so", "AMD's HIP runtime"},
    {"hip", "gpx-hip-nvidia.so", "HIP for NVIDIA"},
});

/// Loads a plugin, which is never unloaded. Throws NoDevice with the reason if it cannot.
backend::Plugin& load_plugin(const PluginName& name);

}  // namespace gpx::detail
