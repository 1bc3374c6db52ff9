#include "apps/info/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "src/base/text.hpp"
#include "src/cli/table.hpp"

namespace gpx::info {
namespace {

using cli::Json;

constexpr std::size_t value_width = 64;
constexpr std::size_t max_listed_counters = 100;

bool is_in_bytes(const std::string& key) {
  constexpr std::array endings{"_memory",    "buffer_size", "MEM_SIZE",  "ALLOC_SIZE",
                               "CACHE_SIZE", "BUFFER_SIZE", "CacheSize", "ConstantMemory"};
  return std::ranges::any_of(endings, [&](const char* ending) { return key.ends_with(ending); });
}

std::string text_of(const std::string& key, const Json& value) {
  if (value.is_boolean()) {
    return value.get<bool>() ? "yes" : "no";
  }
  if (value.is_number() && is_in_bytes(key)) {
    return fmt::format("{} ({})", value.dump(), base::format_bytes(value));
  }
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// A list of names goes on as many lines as it needs.
void add_rows(cli::Table& table, const std::string& key, const Json& value) {
  table.push_back({"  " + key, value.is_array() ? "" : text_of(key, value)});
  for (const auto& item : value.is_array() ? value : Json::array()) {
    const auto word = text_of("", item);
    if (table.back()[1].empty()) {
      table.back()[1] = word;
    } else if (table.back()[1].size() + word.size() < value_width) {
      table.back()[1] += (item.is_number() ? " x " : " ") + word;
    } else {
      table.push_back({"", word});
    }
  }
  if (table.back()[1].empty()) {
    table.back()[1] = "-";
  }
}

std::string describe_device(const Json& device) {
  cli::Table table{{device.at("selector"), device.at("name")}};
  for (const auto& [key, value] : device.items()) {
    if (key == "counters") {
      for (const auto& counter : value) {
        table.push_back(
            {"  counter " + counter.at("name").get<std::string>(), counter.at("vendor_name")});
      }
    } else if (key == "vendor_counters" && value.size() > max_listed_counters) {
      table.push_back({"  " + key, fmt::format("{}, which --format json lists", value.size())});
    } else if (key != "selector" && key != "name" && key != "backend" && key != "index" &&
               key != "properties") {
      add_rows(table, key, value);
    }
  }
  for (const auto& [key, value] : device.at("properties").items()) {
    add_rows(table, key, value);
  }
  return cli::to_aligned_text(table);
}

}  // namespace

std::string to_table(const Json& report) {
  cli::Table overview{{"device", "name", "type", "platform", "driver", "images"}};
  std::string problems;
  std::string details;
  for (const auto& backend : report.at("backends")) {
    for (const auto& device : backend.at("devices")) {
      overview.push_back(
          {device.at("selector"), device.at("name"), device.at("type"), device.at("platform"),
           device.at("driver_version"),
           device.value("emulates_images", !device.at("has_image_hardware").get<bool>())
               ? "emulated"
               : "native"});
      details += "\n" + describe_device(device);
    }
    for (const std::string problem : backend.at("problems")) {
      problems +=
          fmt::format("{}: {}\n", backend.at("name").get<std::string>(), base::one_line(problem));
    }
  }
  return (details.empty() ? "No device was found.\n" : cli::to_aligned_text(overview)) +
         (problems.empty() ? "" : "\n" + problems) + details;
}

}  // namespace gpx::info
