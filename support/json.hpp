#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace gpx::support {

using Json = nlohmann::ordered_json;

/// Indented, and valid even if a name or a log is not UTF-8.
inline std::string to_json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace gpx::support
