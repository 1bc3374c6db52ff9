#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "src/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

const Words no_hip{"HIP_VISIBLE_DEVICES=-1", "CUDA_VISIBLE_DEVICES=-1"};

base::ProcessOutput exec(Words command, const std::string& input = {}) {
  command.insert(command.begin(), {"--device", "opencl:cpu"});
  return run("bin/gpx-exec", command, {}, input);
}

/// The platforms that `clinfo --list` printed, each with its number of devices.
using Platforms = std::vector<std::pair<std::string, int>>;
Platforms platforms_in(const base::ProcessOutput& listing) {
  EXPECT_TRUE(exits_with(listing, 0));
  Platforms platforms;
  for (const auto& line : base::split(listing.output, '\n')) {
    if (line.starts_with("Platform")) {
      platforms.emplace_back(line.substr(line.find(": ") + 2), 0);
    } else if (line.find("Device #") != std::string::npos) {
      ++platforms.back().second;
    }
  }
  return platforms;
}

/// The names of the OpenCL devices that `gpx-info --format json` printed.
Words opencl_devices_in(const base::ProcessOutput& report) {
  EXPECT_TRUE(exits_with(report, 0));
  const auto devices = nlohmann::json::parse(report.output).at("backends").at(0).at("devices");
  Words names;
  for (const auto& device : devices) {
    names.push_back(device.at("platform").get<std::string>() + ": " +
                    device.at("name").get<std::string>());
  }
  return names;
}

TEST(Exec, TheExitStatusAndTheSignalAreThePrograms) {
  EXPECT_TRUE(exits_with(exec({"true"}), 0));
  EXPECT_TRUE(exits_with(exec({"sh", "-c", "exit 42"}), 42));
  EXPECT_EQ(exec({"sh", "-c", "kill -TERM $$"}).status.signal, SIGTERM);
}

TEST(Exec, ArgumentsAndStreamsPassUnchanged) {
  const auto printed = exec({"printf", "[%s]", "two words", "", "--device", "--help", "--", "*"});
  EXPECT_EQ(printed.output, "[two words][][--device][--help][--][*]");
  EXPECT_EQ(printed.errors, "");

  const std::string input{"a\0b\n", 4};
  const auto copied = exec({"--", "sh", "-c", "cat; echo aside >&2"}, input);
  EXPECT_EQ(copied.output, input);
  EXPECT_EQ(copied.errors, "aside\n");
}

TEST(Exec, AProgramThatCannotRunGivesTheShellsStatus) {
  const Folder folder;
  EXPECT_TRUE(fails_in_one_line(exec({folder / "absent"}), 127, {"absent"}));
  EXPECT_TRUE(fails_in_one_line(exec({folder.write("text", "")}), 126, {"text"}));
}

TEST(Exec, MistakesAreNamedAndNothingRuns) {
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-exec", {"--device", "vulkan:0", "echo", "ran"}), 2,
                                {"vulkan"}));
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-exec", {"--devise", "echo", "ran"}), 2, {"--devise"}));
  EXPECT_TRUE(fails_in_one_line(exec({}), 2, {"program"}));

  const auto absent = run("bin/gpx-exec", {"--device", "opencl:99", "echo", "ran"});
  EXPECT_NE(absent.status.code, 0);
  EXPECT_TRUE(fails_in_one_line(absent, absent.status.code, {"99"}));
}

TEST(Exec, WithNoHipDeviceAndNoneNamedItSaysSo) {
  const auto result = run("bin/gpx-exec", {"echo", "ran"}, no_hip);
  EXPECT_NE(result.status.code, 0);
  EXPECT_EQ(result.output, "");
  EXPECT_TRUE(mentions(result.errors, {"HIP", "--device"}));
}

TEST(Exec, TheOnlyPlatformIsGpxWithTheNamedDevices) {
  EXPECT_EQ(platforms_in(exec({"clinfo", "--list"})), (Platforms{{"gpx", 1}}));
  EXPECT_EQ(
      platforms_in(run("bin/gpx-exec", {"--device=opencl:cpu,opencl:cpu", "clinfo", "--list"})),
      (Platforms{{"gpx", 2}}));
}

TEST(Exec, WhenNestedTheInnerChoiceCounts) {
  EXPECT_EQ(platforms_in(exec({in_tree("bin/gpx-exec"), "--device", "opencl:cpu,opencl:cpu",
                               "clinfo", "--list"})),
            (Platforms{{"gpx", 2}}));
}

TEST(Exec, AGpxProgramUnderItSeesTheRealDevices) {
  EXPECT_EQ(opencl_devices_in(exec({in_tree("bin/gpx-info"), "--format", "json"})),
            opencl_devices_in(run("bin/gpx-info", {"--format", "json"})));
}

/// The driver is registered beside PoCL, as on a machine where it was installed for everybody.
class Registered : public ::testing::Test {
 protected:
  Registered() { std::filesystem::copy("/etc/OpenCL/vendors/pocl.icd", vendors.path()); }

  void register_driver() const { vendors.write("gpx.icd", in_tree("lib/libgpx-icd.so") + "\n"); }

  /// A deadlock with the loader shows as the status of `timeout`.
  [[nodiscard]] base::ProcessOutput run_there(Words command, Words environment = {}) const {
    command.insert(command.begin(), {"timeout", "60"});
    environment.insert(environment.end(), no_hip.begin(), no_hip.end());
    environment.push_back("OCL_ICD_VENDORS=" + vendors / "");
    return run_command(command, environment);
  }

  Folder vendors;
};

TEST_F(Registered, GpxNeitherHangsNorListsItsOwnPlatform) {
  const Words info{in_tree("bin/gpx-info"), "--format", "json"};
  const auto real = opencl_devices_in(run_there(info));
  ASSERT_FALSE(real.empty());
  register_driver();
  EXPECT_EQ(opencl_devices_in(run_there(info)), real);
  EXPECT_EQ(opencl_devices_in(run_there(info, {"GPX_ICD_DEVICES=opencl"})), real);
}

TEST_F(Registered, OtherProgramsSeeBothPlatformsAndNothingIsPrinted) {
  register_driver();
  for (const int devices : {0, 1}) {
    const auto listing =
        run_there({"clinfo", "--list"}, devices == 0 ? Words{} : Words{"GPX_ICD_DEVICES=opencl"});
    auto platforms = platforms_in(listing);
    std::ranges::sort(platforms);
    EXPECT_EQ(platforms, (Platforms{{"Portable Computing Language", 1}, {"gpx", devices}}));
    EXPECT_EQ(listing.errors, "");
  }
}

TEST(DriverLibrary, ExportsOnlyItsEntryPoints) {
  const auto symbols = run_command(
      {NM, "--dynamic", "--defined-only", "--format=posix", in_tree("lib/libgpx-icd.so")});
  ASSERT_TRUE(exits_with(symbols, 0));
  EXPECT_TRUE(mentions(symbols.output, {"clGetExtensionFunctionAddress"}));
  for (const auto& line : base::split(symbols.output, '\n')) {
    EXPECT_TRUE(line.empty() || line.starts_with("cl")) << line;
  }
}

}  // namespace
}  // namespace gpx::test
