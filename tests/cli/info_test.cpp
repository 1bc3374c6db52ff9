#include <nlohmann/json.hpp>

#include <gpx/gpx.hpp>

#include "src/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

json report(const Words& environment = {}) {
  const auto result = run("bin/gpx-info", {"--format", "json"}, environment);
  EXPECT_TRUE(exits_with(result, 0));
  return json::parse(result.output);
}

/// The value of each name in `clinfo --raw`, for every platform and device.
std::multimap<std::string, std::string> clinfo_values() {
  std::multimap<std::string, std::string> values;
  for (const auto& line : base::split(run_command({"clinfo", "--raw"}).output, '\n')) {
    const auto rest =
        base::trim(std::string_view{line}.substr(line.starts_with('[') ? line.find(']') + 1 : 0));
    const auto name = rest.substr(0, rest.find(' '));
    values.emplace(name, base::trim(rest.substr(name.size())));
  }
  return values;
}

bool agree(const json& value, const std::string& text) {
  if (value.is_array()) {
    auto words = base::split(text, ' ');
    std::erase_if(words, [](const auto& word) { return word.empty() || word == "|"; });
    return std::ranges::equal(value, words, agree);
  }
  if (value.is_boolean()) {
    return text == (value.get<bool>() ? "CL_TRUE" : "CL_FALSE");
  }
  return value.is_number() ? value == std::strtoull(text.c_str(), nullptr, 0) : value == text;
}

TEST(Info, ListsEveryDeviceInBothFormats) {
  const auto table = run("bin/gpx-info", {});
  const auto backends = report().at("backends");
  ASSERT_EQ(backends.size(), 2U);
  for (const auto& backend : backends) {
    const auto& devices = query_backend(backend.at("name").get<std::string>()).devices;
    ASSERT_EQ(backend.at("devices").size(), devices.size());
    EXPECT_TRUE(!devices.empty() || !backend.at("problems").empty());
    for (const auto& device : devices) {
      const auto& listed = backend["devices"][device.index];
      EXPECT_EQ(listed.at("compute_units"), device.compute_units);
      EXPECT_FALSE(listed.at("image_formats_2d").empty());
      EXPECT_FALSE(listed.at(device.backend == "hip" ? "hip_compiler" : "opencl_c_compiler")
                       .get<std::string>()
                       .starts_with("none"));
      EXPECT_TRUE(mentions(table.output,
                           {device.name, device.driver_version, device.properties.at(0).name}));
    }
  }
}

TEST(Info, OpenClValuesAgreeWithClinfo) {
  if (run_command({"sh", "-c", "command -v clinfo"}).status.code != 0) {
    GTEST_SKIP() << "clinfo is not installed";
  }
  const auto expected = clinfo_values();
  const auto devices = report().at("backends").at(0).at("devices");
  int compared = 0;
  for (const auto& device : devices) {
    for (const auto& [name, value] : device.at("properties").items()) {
      // These follow the machine's load.
      const bool varies = name == "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD" ||
                          (device.at("type") == "cpu" && name == "CL_DEVICE_MAX_CLOCK_FREQUENCY");
      if (const auto [first, last] = expected.equal_range(name); first != last && !varies) {
        auto own = value;
        if (name == "CL_DEVICE_DOUBLE_FP_CONFIG" || name == "CL_DEVICE_HALF_FP_CONFIG") {
          // clinfo shows this flag for single precision alone.
          std::erase(own.get_ref<json::array_t&>(), json("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"));
        }
        EXPECT_TRUE(
            std::any_of(first, last, [&](const auto& entry) { return agree(own, entry.second); }))
            << name << " is " << value << ", not " << first->second;
        ++compared;
      }
    }
  }
  EXPECT_GE(compared, 50);
}

TEST(Info, SaysWhyABackendIsMissing) {
  const Folder empty;
  const auto result =
      run("bin/gpx-info", {},
          {"OCL_ICD_VENDORS=" + empty.path().string(),
           "OCL_ICD_FILENAMES=", "HIP_VISIBLE_DEVICES=-1", "CUDA_VISIBLE_DEVICES=-1"});
  EXPECT_TRUE(exits_with(result, 0));
  EXPECT_TRUE(mentions(result.output, {"No device", "opencl: no OpenCL driver", "hip: "}));
  EXPECT_TRUE(
      fails_in_one_line(run("bin/gpx-info", {"--format", "xml"}), 2, {"'xml'", "table, json"}));
}

}  // namespace
}  // namespace gpx::test
