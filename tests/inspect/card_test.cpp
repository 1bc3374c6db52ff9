#include <dlfcn.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>

#include "src/base/text.hpp"
#include "src/harness/measure/disturbances.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

bench::Arm arm_on(Vendor vendor, const std::string& pci_address) {
  return {.backend = "hip",
          .device = DeviceInfo{.backend = "hip", .vendor = vendor, .pci_address = pci_address}};
}

TEST(Disturbances, OnAmdComeFromSysfs) {
  const Folder sysfs;
  const auto set_clock = [&](const char* hertz) {
    sysfs.write("bus/pci/devices/0000:c1:00.0/hwmon/hwmon3/freq1_input", hertz);
  };
  set_clock("1700000000\n");
  sysfs.write("class/kfd/kfd/topology/nodes/0/properties", "location_id 0\ndomain 0\n");
  sysfs.write("class/kfd/kfd/topology/nodes/2/properties",
              "simd_count 4\nlocation_id 49408\ndomain 0\n");
  sysfs.write("class/kfd/kfd/topology/nodes/2/gpu_id", "777\n");
  sysfs.write("class/kfd/kfd/proc/10/queues/0/gpuid", "777");
  sysfs.write("class/kfd/kfd/proc/10/queues/1/gpuid", "777");
  sysfs.write("class/kfd/kfd/proc/11/queues/0/gpuid", "888");
  setenv("GPX_SYSFS", sysfs.path().c_str(), 1);

  const auto arm = arm_on(Vendor::amd, "c1:00.0");
  bench::Disturbances seen;
  seen.read_clock(arm);
  unsetenv("GPX_SYSFS");
  set_clock("1600000000\n");
  seen.read_clock(arm);
  seen.look_for_others(arm, 1);
  EXPECT_EQ(seen.warnings(arm), Words{});

  set_clock("1100000000\n");
  sysfs.write("class/kfd/kfd/proc/11/queues/1/gpuid", "777");
  seen.read_clock(arm);
  seen.look_for_others(arm, 1);
  EXPECT_TRUE(
      mentions(base::join(seen.warnings(arm)), {"between 1100 and 1700 MHz", "another process"}));
}

TEST(Disturbances, OnNvidiaComeFromNvml) {
  ASSERT_NE(dlopen(NVML_DOUBLE, RTLD_NOW), nullptr);
  for (const std::string address : {"0000:17:00.0", "0000:99:00.0"}) {
    const auto arm = arm_on(Vendor::nvidia, address);
    bench::Disturbances seen;
    seen.read_clock(arm);
    seen.read_clock(arm);
    seen.look_for_others(arm, 2);
    EXPECT_EQ(seen.warnings(arm), Words{});
    seen.read_clock(arm);
    seen.look_for_others(arm, 1);
    EXPECT_EQ(seen.warnings(arm).size(), address == "0000:17:00.0" ? 2U : 0U);
  }
}

class OnTheCpu : public ::testing::Test {
 protected:
  [[nodiscard]] Words doubling(const Words& more) const {
    Words words{"--device", "opencl:cpu", "--quick", "--format", "json",         "kernel",
                file,       "--global",   "4096",    "--arg",    "y=random:4096"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  Folder folder;
  std::string file =
      folder.write("k.cl", "kernel void twice(global float* y) { y[get_global_id(0)] *= 2; }");
};

TEST_F(OnTheCpu, RatesHaveTheirShareOfTheMeasuredPeak) {
  const auto ran = run("bin/gpx-run", doubling({"--flops", "4096", "--bytes", "32K"}));
  ASSERT_TRUE(exits_with(ran, 0));
  const auto rates = nlohmann::json::parse(ran.output).at("results").at(0).at("rates");
  ASSERT_EQ(rates.size(), 2U);
  for (const auto& rate : rates) {
    EXPECT_DOUBLE_EQ(rate.at("share_of_peak"),
                     rate.at("median").get<double>() / rate.at("peak").get<double>());
  }
  EXPECT_TRUE(mentions(run("bin/gpx-report", {folder.write("r.json", ran.output)}).output,
                       {"of peak", "The peak of opencl:", "GFLOP/s of floats"}));
}

TEST_F(OnTheCpu, AColdRunIsACaseOfItsOwnAndEvictsBeforeEachTimedLaunch) {
  // The outer gpx-run counts the launches of the inner one.
  Words command{"--device", "opencl:cpu", "--quick", "--format",
                "json",     "app",        "--",      in_tree("bin/gpx-run")};
  std::ranges::copy(doubling({"--cold-cache", "--output", folder / "cold.json"}),
                    std::back_inserter(command));
  const auto watched = run("bin/gpx-run", command);
  ASSERT_TRUE(exits_with(watched, 0));
  const auto cold = nlohmann::json::parse(folder.read("cold.json")).at("results").at(0);
  EXPECT_EQ(cold.at("case").at("device_cache"), "cold");

  const auto launches = nlohmann::json::parse(watched.output).at("results");
  const auto evictions = std::ranges::find_if(launches, [](const auto& result) {
    return result.at("case").value("kernel", "") == "gpx_read";
  });
  ASSERT_NE(evictions, launches.end());
  EXPECT_GT(evictions->at("details").at("launches"),
            cold.at("batch").get<std::size_t>() * cold.at("metric").at("samples").at(0).size());
}

}  // namespace
}  // namespace gpx::test
