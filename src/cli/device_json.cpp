#include "src/cli/device_json.hpp"

namespace gpx::cli {
namespace {

template <class Info, class Visit>
void for_each_plain_field(Info& device, const Visit& visit) {
  visit("name", device.name);
  visit("backend", device.backend);
  visit("index", device.index);
  visit("platform", device.platform);
  visit("runtime_version", device.runtime_version);
  visit("driver_version", device.driver_version);
  visit("architecture", device.architecture);
  visit("pci_address", device.pci_address);
  visit("uuid", device.uuid);
  visit("compute_units", device.compute_units);
  visit("clock_mhz", device.clock_mhz);
  visit("subgroup_size", device.subgroup_size);
  visit("int_vector_width", device.int_vector_width);
  visit("max_group_size", device.max_group_size);
  visit("max_group_extent", device.max_group_extent);
  visit("global_memory", device.global_memory);
  visit("max_buffer_size", device.max_buffer_size);
  visit("local_memory", device.local_memory);
  visit("buffer_alignment", device.buffer_alignment);
  visit("has_double", device.has_double);
  visit("has_priority_hints", device.has_priority_hints);
  visit("has_throttle_hints", device.has_throttle_hints);
  visit("has_image_hardware", device.has_image_hardware);
  visit("max_image_2d", device.max_image_2d);
  visit("max_image_3d", device.max_image_3d);
}

}  // namespace

Json encode_device(const DeviceInfo& device) {
  Json json;
  for_each_plain_field(device, [&](const char* key, const auto& field) { json[key] = field; });
  json["type"] = to_string(device.type);
  json["vendor"] = to_string(device.vendor);
  for (const auto language : device.languages) {
    json["languages"].push_back(to_string(language));
  }
  return json;
}

DeviceInfo decode_device(const Json& json) {
  DeviceInfo device{.type = decode_name(json.at("type"), DeviceType::other),
                    .vendor = decode_name(json.at("vendor"), Vendor::other)};
  for_each_plain_field(device, [&](const char* key, auto& field) { json.at(key).get_to(field); });
  for (const auto& language : json.at("languages")) {
    device.languages.push_back(decode_name(language, Language::hip));
  }
  return device;
}

}  // namespace gpx::cli
