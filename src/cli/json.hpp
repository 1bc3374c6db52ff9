#pragma once

#include <nlohmann/json.hpp>

#include <exception>
#include <string>
#include <string_view>

namespace gpx::cli {

using Json = nlohmann::ordered_json;

/// The enumerator whose `to_string` equals `json`. An unknown name gives `last`, the last one.
template <class Enum>
Enum decode_name(const Json& json, Enum last) {
  for (int value = 0; value < static_cast<int>(last); ++value) {
    if (to_string(static_cast<Enum>(value)) == json.get<std::string>()) {
      return static_cast<Enum>(value);
    }
  }
  return last;
}

/// Throws InvalidArgument that starts with `name`: for bad JSON, and at once for more than 32
/// levels or 1,000 members in an object, which would cost stack and quadratic time.
Json parse_json(std::string_view text, const std::string& name);

/// The message on one line, without the JSON library's code.
std::string cause_of(const std::exception& error);

/// Indented, and valid even if a name or a log is not UTF-8.
inline std::string to_json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace gpx::cli
