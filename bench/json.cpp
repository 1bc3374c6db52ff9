#include "bench/json.hpp"

namespace gpx::bench {
namespace {

struct Encode {
  Json operator()(const File& file) const {
    return {{"name", file.name}, {"path", file.path.string()}};
  }
  Json operator()(const auto& value) const { return value; }
};

Values::Value decode_value(const Json& json) {
  if (json.is_boolean()) {
    return json.get<bool>();
  }
  if (json.is_number()) {
    return json.get<std::uint64_t>();
  }
  if (json.is_array()) {
    return json.get<std::vector<std::uint64_t>>();
  }
  if (json.is_object()) {
    return File{json.at("name"), json.at("path").get<std::string>()};
  }
  return json.get<std::string>();
}

}  // namespace

Json encode(const Values& values) {
  auto json = Json::object();
  for (const auto& [name, value] : values.entries()) {
    json[name] = std::visit(Encode{}, value);
  }
  return json;
}

Values decode_values(const Json& json) {
  Values values;
  for (const auto& item : json.items()) {
    values.set(item.key(), decode_value(item.value()));
  }
  return values;
}

}  // namespace gpx::bench
