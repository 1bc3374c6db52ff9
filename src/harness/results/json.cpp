#include "src/harness/results/json.hpp"

namespace gpx::bench {
namespace {

struct Encode {
  Json operator()(const File& file) const {
    return {{"name", file.name}, {"path", file.path.string()}};
  }
  /// In an object, since an empty array would not tell its type.
  Json operator()(const std::vector<std::string>& texts) const { return {{"texts", texts}}; }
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
  if (json.contains("texts")) {
    return json.at("texts").get<std::vector<std::string>>();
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

Json encode(const std::vector<CounterValue>& counters) {
  auto json = Json::object();
  for (const auto& [name, status, value, reason] : counters) {
    json[name] = {{"status", to_string(status)}, {"value", value ? Json(*value) : Json{}}};
    if (!reason.empty()) {
      json[name]["reason"] = reason;
    }
  }
  return json;
}

std::vector<CounterValue> decode_counters(const Json& json) {
  std::vector<CounterValue> counters;
  for (const auto& item : json.items()) {
    const auto& fields = item.value();
    counters.push_back({item.key(), cli::decode_name(fields.at("status"), CounterStatus::failed),
                        fields.at("value").is_null()
                            ? std::nullopt
                            : std::optional{fields.at("value").get<double>()},
                        fields.value("reason", "")});
  }
  return counters;
}

Values decode_values(const Json& json) {
  Values values;
  for (const auto& item : json.items()) {
    values.set(item.key(), decode_value(item.value()));
  }
  return values;
}

}  // namespace gpx::bench
