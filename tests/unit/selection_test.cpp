#include "src/base/selector.hpp"
#include "src/harness/measure/arms.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::bench {
namespace {

using Names = std::vector<std::string>;

BackendInfo backend_with(const std::string& name, std::vector<DeviceInfo> devices) {
  for (std::size_t index = 0; index < devices.size(); ++index) {
    devices[index].backend = name;
    devices[index].index = index;
    devices[index].languages = {name == "hip" ? Language::hip : Language::opencl_c};
  }
  return {name, devices, {"no driver"}};
}

DeviceInfo gpu(const char* name, Vendor vendor, const char* architecture, const char* address) {
  return {.name = name,
          .type = DeviceType::gpu,
          .vendor = vendor,
          .architecture = architecture,
          .pci_address = address};
}

class Selection : public ::testing::Test {
 protected:
  [[nodiscard]] std::vector<Arm> arms(Names backends, Names devices,
                                      std::vector<Language> languages = {}) const {
    const Workload workload;
    const Request request{.backends = std::move(backends),
                          .devices = std::move(devices),
                          .languages = std::move(languages)};
    return plan_arms(request, {&workload}, query);
  }

  [[nodiscard]] Names places(Names backends, Names devices = {},
                             std::vector<Language> languages = {}) const {
    Names names;
    for (const auto& arm : arms(std::move(backends), std::move(devices), std::move(languages))) {
      names.push_back(arm.skip_reason.empty() ? device_label_of(arm) : arm.skip_reason);
    }
    return names;
  }

  [[nodiscard]] std::string warning(Names backends, Names devices = {}) const {
    return arms(std::move(backends), std::move(devices)).back().card_warning;
  }

  BackendQuery query = [this](std::string_view name) -> const BackendInfo& {
    return name == "hip" ? hip : opencl;
  };
  DeviceInfo radeon = gpu("Radeon", Vendor::amd, "gfx1030", "0000:03:00.0");
  DeviceInfo instinct = gpu("Instinct MI210", Vendor::amd, "gfx90a:xnack-", "0000:c1:00.0");
  BackendInfo opencl =
      backend_with("opencl", {{.name = "EPYC", .type = DeviceType::cpu, .vendor = Vendor::amd},
                              gpu("H100", Vendor::nvidia, "sm_90", "0000:01:00.0"),
                              instinct,
                              radeon});
  BackendInfo hip = backend_with("hip", {radeon, instinct});
};

TEST_F(Selection, MatchesIndexTypeNameAndArchitecture) {
  for (const auto& [text, index] : {std::pair{"opencl", 2U},
                                    {"opencl:1", 1U},
                                    {"opencl:cpu", 0U},
                                    {"OpenCL:GPU", 2U},
                                    {"opencl:radeon", 3U},
                                    {"opencl:gfx90a:xnack-", 2U}}) {
    EXPECT_EQ(base::select_device(opencl, base::parse_selector(text).which).index, index) << text;
  }
  GPX_EXPECT_ERROR(no_device, base::select_device(opencl, "4"), "'4'", "opencl:3 (Radeon)");
  GPX_EXPECT_REFUSED(base::parse_selector("cuda:0"), "'cuda:0'", "opencl or hip");
}

TEST_F(Selection, PairsBackendsOnOneCard) {
  EXPECT_EQ(places({"opencl", "hip"}), (Names{"opencl:2", "hip:1"}));
  EXPECT_EQ(places({"hip", "opencl"}), (Names{"hip:0", "opencl:3"}));
  EXPECT_EQ(places({"opencl", "hip"}, {"hip:0"}), (Names{"opencl:3", "hip:0"}));
  EXPECT_EQ(places({}, {"opencl:2", "hip:0"}), (Names{"opencl:2", "hip:0"}));
}

TEST_F(Selection, FollowsTheBackendThatSeesFewerCards) {
  opencl.devices[2].pci_address = "c1:00.0";
  opencl.devices[3].pci_address = "03:00.0";
  hip = backend_with("hip", {radeon});
  EXPECT_EQ(places({"opencl", "hip"}), (Names{"opencl:3", "hip:0"}));
  EXPECT_EQ(warning({"opencl", "hip"}), "");
  EXPECT_EQ(places({"opencl", "hip"}, {"opencl:2"}), (Names{"opencl:2", "hip:0"}));
  EXPECT_TRUE(
      test::mentions(warning({"opencl", "hip"}, {"opencl:2"}),
                     {"opencl:2 (Instinct MI210 at c1:00.0)", "hip:0 (Radeon", "not known"}));
  EXPECT_EQ(warning({}, {"opencl:2", "opencl:3"}), "");
}

TEST_F(Selection, WarnsIfOnlyTheUnknownDomainTellsCardsApart) {
  const auto at = [](const char* address) { return gpu("MI300A", Vendor::amd, "gfx942", address); };
  opencl = backend_with("opencl", {at("02:00.0"), at("02:00.0")});
  hip = backend_with("hip", {at("0000:02:00.0"), at("0001:02:00.0")});
  EXPECT_EQ(places({"opencl", "hip"}, {"hip:1"}), (Names{"opencl:1", "hip:1"}));
  EXPECT_NE(warning({"opencl", "hip"}), "");
  hip = backend_with("hip", {at("0001:02:00.0")});
  EXPECT_NE(warning({"opencl", "hip"}), "");
  opencl.devices.resize(1);
  EXPECT_EQ(warning({"opencl", "hip"}), "");
}

TEST_F(Selection, DefaultsToTheBestDeviceAndKeepsRepeats) {
  EXPECT_EQ(places({}), Names{"opencl:2"});
  EXPECT_EQ(places({"hip", "hip"}), (Names{"hip:0", "hip:0"}));
  opencl.devices.resize(2);
  EXPECT_EQ(places({}), Names{"hip:0"});
  GPX_EXPECT_REFUSED(places({"hip"}, {"opencl:0"}), "not of --backend hip");
}

TEST_F(Selection, LeavesOutHipOnOpenClUnlessThatWouldDropAnOption) {
  const std::vector both{Language::opencl_c, Language::hip};
  const std::string refusal = "opencl:2 does not take --language hip; it takes opencl-c";
  hip.devices[1].languages = both;
  EXPECT_EQ(places({"opencl", "hip"}, {}, both), (Names{"opencl:2", "hip:1", "hip:1"}));
  EXPECT_EQ(places({"opencl"}, {}, both), (Names{"opencl:2", refusal}));
  EXPECT_EQ(places({"opencl", "hip"}, {}, {Language::hip}), (Names{refusal, "hip:1"}));
}

TEST_F(Selection, AllLeavesOutABackendThatANameWouldReport) {
  hip.devices.clear();
  EXPECT_EQ(places({"all"}), Names{"opencl:2"});
  EXPECT_EQ(places({"hip"}), Names{"no hip device: no driver"});
}

}  // namespace
}  // namespace gpx::bench
