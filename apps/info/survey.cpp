#include "apps/info/survey.hpp"

#include <gpx/gpx.hpp>

#include "src/base/os/process.hpp"
#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/cli/device_json.hpp"

namespace gpx::info {
namespace {

using cli::Json;

constexpr const char* child_argument = "--gpx-backend";

void add_images(const Device& device, Json& json) {
  json["emulates_images"] = device.emulates_images();
  for (const auto& [key, dimensions] :
       {std::pair{"image_formats_2d", 2U}, {"image_formats_3d", 3U}}) {
    json[key] = Json::array();
    for (const auto& format : device.image_formats(dimensions)) {
      json[key].push_back(to_string(format));
    }
  }
}

/// Only a build tells which compiler answers, or why none does.
void add_compilers(const Device& device, Json& json) {
  for (const auto language : device.info().languages) {
    auto& name = json[language == Language::hip ? "hip_compiler" : "opencl_c_compiler"];
    try {
      const auto* keyword = language == Language::hip ? "__global__" : "__kernel";
      name = device
                 .build(Source::from_text(std::string{keyword} + " void probe(int unused) {}",
                                          language),
                        {.use_cache = false})
                 .compiler();
    } catch (const Error& error) {
      name = "none: " + base::one_line(error.what());
    }
  }
}

void add_counters(const Device& device, Json& json) {
  json["counters"] = json["vendor_counters"] = Json::array();
  try {
    for (const auto& [name, vendor_name] : device.counters()) {
      if (vendor_name.empty()) {
        json["vendor_counters"].push_back(name);
      } else {
        json["counters"].push_back({{"name", name}, {"vendor_name", vendor_name}});
      }
    }
  } catch (const Error& error) {
    json["no_counters"] = error.what();
  }
}

Json describe(const std::string& name) {
  const auto& backend = query_backend(name);
  Json report{{"name", name}, {"problems", backend.problems}, {"devices", Json::array()}};
  for (const auto& info : backend.devices) {
    const auto selector = base::selector_of(info);
    Json device{{"selector", selector}};
    device.update(cli::encode_device(info));
    try {
      const auto opened = open_device(selector);
      add_compilers(opened, device);
      add_images(opened, device);
      add_counters(opened, device);
    } catch (const Error& error) {
      report["problems"].push_back(selector + " cannot be opened: " + error.what());
    }
    device["extensions"] = info.extensions;
    device["opencl_c_features"] = info.opencl_c_features;
    device["properties"] = Json::object();
    for (const auto& property : info.properties) {
      device["properties"][property.name] =
          std::visit([](const auto& value) { return Json(value); }, property.value);
    }
    report["devices"].push_back(std::move(device));
  }
  return report;
}

}  // namespace

bool answer_parent(const std::vector<std::string>& arguments) {
  if (arguments.size() != 2 || arguments.front() != child_argument) {
    return false;
  }
  const auto answer = base::init_child_process();
  answer.write(cli::to_json_text(describe(arguments.back())));
  return true;
}

Json survey() {
  Json report{{"version", version()}, {"backends", Json::array()}};
  for (const auto& name : backend_names()) {
    const auto [status, output, errors] = base::run_self({child_argument, name});
    auto backend = Json::parse(output, nullptr, /*allow_exceptions=*/false);
    if (!backend.is_object()) {
      const auto problem =
          "listing its devices " + status.describe() + " " + base::one_line(errors);
      backend = {{"name", name},
                 {"problems", Json::array({base::trim(problem)})},
                 {"devices", Json::array()}};
    }
    report["backends"].push_back(std::move(backend));
  }
  return report;
}

}  // namespace gpx::info
