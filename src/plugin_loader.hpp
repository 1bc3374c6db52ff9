#pragma once

#include <string_view>

#include <gpx/backend/plugin.hpp>

namespace gpx::detail {

struct PluginName {
  std::string_view backend;
  std::string_view file;
  std::string_view runtime;  ///< What a user would install.
};

/// Loads a plugin for good. Throws NoDevice with the reason if it cannot.
backend::Plugin& load_plugin(const PluginName& name);

}  // namespace gpx::detail
