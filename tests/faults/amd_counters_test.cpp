#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "src/base/text.hpp"
#include "tests/faults/as_amd.hpp"
#include "tests/support/folder.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class AmdCounters : public ::testing::Test {
 protected:
  /// Runs the `counters` workload over 5 groups of 64. The layer requires `calls`, unless empty.
  base::ProcessOutput count(const std::string& architecture, const std::string& names,
                            const std::string& calls = "",
                            const std::string& variable = "GPX_TEST_COUNTERS=",
                            const std::string& fault = "") {
    auto environment = as_amd(fault, architecture);
    environment.push_back(variable);
    if (!calls.empty()) {
      environment.push_back("GPX_TEST_CALLS=" +
                            folder.write("calls", base::replace_all(calls, ", ", "\n")));
    }
    Words arguments{"counters", "--quick", "--messages=300", "--format=json"};
    if (!names.empty()) {
      arguments.push_back("--counters=" + names);
    }
    auto result = run("bin/gpx-run", arguments, environment);
    EXPECT_EQ(result.errors.find("OpenCL layer:"), std::string::npos) << result.errors;
    EXPECT_TRUE(calls.empty() || mentions(result.errors, {"OpenCL layer got every call"}))
        << result.errors;
    counters = result.output.empty()
                   ? json{}
                   : json::parse(result.output).at("results").at(0).at("counters");
    return result;
  }

  [[nodiscard]] json value(const std::string& name) const { return counters.at(name).at("value"); }
  [[nodiscard]] std::string status(const std::string& name) const {
    return counters.at(name).at("status");
  }

  Folder folder;
  json counters;
};

TEST_F(AmdCounters, EachArchitectureGetsItsOwnBlocksAndEventsInTheSafeOrder) {
  struct Row {
    const char* architecture;
    const char* waves;
    const char* scalar;
    int launched;
  };
  for (const auto& [architecture, waves, scalar, launched] :
       {Row{"gfx900", "14:0:4", "14:0:30", 5},
        {"gfx906:sramecc+:xnack-", "14:0:4", "14:0:30", 5},
        {"gfx90c:xnack-", "14:0:4", "14:0:30", 5},
        {"gfx908", "14:0:4", "14:0:31", 5},
        {"gfx90a:xnack-", "14:0:4", "14:0:56", 5},
        {"gfx942", "14:0:4", "14:0:60", 5},
        {"gfx950", "14:0:4", "14:0:62", 5},
        {"gfx1010:xnack-", "15:0:4", "15:0:60", 10},
        {"gfx1030", "15:0:4", "15:0:60", 10}}) {
    EXPECT_TRUE(exits_with(count(architecture, "waves,scalar_instructions",
                                 fmt::format("clock 2, create {}, create {}, begin 2, end 2, read, "
                                             "read, release, release, clock 0",
                                             waves, scalar)),
                           0))
        << architecture;
    EXPECT_EQ(value("waves"), launched) << architecture;
  }
}

TEST_F(AmdCounters, TheCountersOfAmdsOwnTestsHaveTheirTriples) {
  const auto once = [](const char* triple) {
    return fmt::format("clock 2, create {}, begin 1, end 1, read, release, clock 0", triple);
  };
  EXPECT_TRUE(exits_with(count("gfx906", "vm_l2_hits", once("97:1:2")), 0));
  EXPECT_TRUE(exits_with(count("gfx1030", "command_processor_busy", once("74:0:13")), 0));
  EXPECT_TRUE(exits_with(
      count("gfx1100", "command_processor_busy", once("74:0:13"), "GPX_TEST_AS_PAL=1"), 0));
  EXPECT_TRUE(exits_with(count("gfx90a", "23:1:15", once("23:1:15")), 0));
  EXPECT_EQ(value("23:1:15"), 23015);
}

TEST_F(AmdCounters, TheL2IsAddedUpOverItsChannels) {
  EXPECT_TRUE(exits_with(count("gfx942", ""), 0));
  EXPECT_EQ(value("l2_hits"), ((41 + 56) * 8 * 1000) + (16 * 17));
  EXPECT_EQ(status("l2_hits"), "ok");
  EXPECT_TRUE(exits_with(count("gfx90a", ""), 0));
  EXPECT_EQ(status("l2_hits"), "partial");
  EXPECT_TRUE(exits_with(count("gfx1030", ""), 0));
  EXPECT_EQ(status("l2_hits"), "unsupported");
  EXPECT_TRUE(value("l2_hits").is_null());
}

TEST_F(AmdCounters, CyclesAreThoseOfOneDie) {
  for (const auto& [units, cycles] :
       {std::pair{"38", 9000}, {"304", 1125}, {"228", 1500}, {"80", 2250}}) {
    const auto size = std::string{"GPX_TEST_COMPUTE_UNITS="} + units;
    EXPECT_TRUE(exits_with(count("gfx942", "gpu_cycles,waves", "", size), 0));
    EXPECT_EQ(value("gpu_cycles"), cycles) << units;
    EXPECT_EQ(status("gpu_cycles"), "ok");
    EXPECT_EQ(value("waves"), 5);
  }
  count("gfx942", "gpu_cycles", "", "GPX_TEST_COMPUTE_UNITS=111");
  EXPECT_EQ(status("gpu_cycles"), "partial");
  count("gfx90a", "gpu_cycles", "", "GPX_TEST_COMPUTE_UNITS=304");
  EXPECT_EQ(value("gpu_cycles"), 9000);
}

TEST_F(AmdCounters, AZeroOnRdnaNamesThePowerState) {
  const auto stuck = count("gfx1030", "", "", "GPX_TEST_COUNTERS=stuck");
  EXPECT_TRUE(exits_with(stuck, 1));
  EXPECT_TRUE(mentions(stuck.errors, {"gpu_cycles reads 0", "amd-smi set -l stable_std"}));
}

TEST_F(AmdCounters, AnEventThatAmdDoesNotPublishIsUnsupported) {
  count("gfx908", "waves,vm_l2_hits,command_processor_busy,SQ_BUSY_CYCLES,SQ_WAVE_CYCLES");
  for (const auto& [name, counter] : counters.items()) {
    EXPECT_EQ(counter.at("status"), name == "waves" ? "ok" : "unsupported") << name;
  }
  EXPECT_EQ(counters.size(), 5U);
}

TEST_F(AmdCounters, InfoListsThemWithoutStartingAny) {
  auto environment = as_amd();
  environment.push_back("GPX_TEST_CALLS=" + folder.write("calls", "no call at all"));
  EXPECT_TRUE(mentions(run("bin/gpx-info", {}, environment).output,
                       {"vector_instructions", "SQ_INSTS_VALU"}));
  EXPECT_TRUE(mentions(run("bin/gpx-info", {}, as_amd("", "gfx1100")).output,
                       {"no counters for the GPU gfx1100"}));
}

TEST_F(AmdCounters, ASetThatDoesNotFitTakesSeveralPasses) {
  EXPECT_TRUE(exits_with(
      count("gfx90a", "gpu_cycles,busy_cycles,9:0:7",
            "clock 2, create 9:0:0, create 9:0:2, begin 2, end 2, read, read, release, release, "
            "create 9:0:7, begin 1, end 1, read, release, clock 0"),
      0));
  EXPECT_EQ(value("9:0:7"), 9007);
}

TEST_F(AmdCounters, ARefusedCounterCostsTheOthersNothing) {
  EXPECT_TRUE(exits_with(count("gfx90a", "waves,200:0:1,nonsense"), 3));
  EXPECT_EQ(value("waves"), 5);
  EXPECT_EQ(status("200:0:1"), "failed");
  EXPECT_EQ(status("nonsense"), "unsupported");
}

TEST_F(AmdCounters, AFailedBeginNamesItsCauseAndIsNeverEnded) {
  const auto missing =
      count("gfx90a", "waves",
            "clock 2, create 14:0:4, begin 1, release, create 9:0:0, begin 1, release, clock 0",
            "GPX_TEST_COUNTERS=no-aqlprofile");
  EXPECT_TRUE(exits_with(missing, 77));
  EXPECT_TRUE(mentions(missing.errors, {"libhsa-amd-aqlprofile64.so"}));
  for (const auto* architecture : {"gfx1100", "gfx1201", "gfx803"}) {
    const auto unknown = count(architecture, "9:0:2");
    EXPECT_TRUE(exits_with(unknown, 77));
    EXPECT_TRUE(mentions(unknown.errors, {"no counters for the GPU", architecture}));
  }
}

TEST_F(AmdCounters, TheWorkloadFailsOnCountersThatCannotBeTrue) {
  const auto miscounted = count("gfx90a", "", "", "GPX_TEST_COUNTERS=miscounts");
  EXPECT_TRUE(exits_with(miscounted, 1));
  EXPECT_TRUE(mentions(miscounted.errors, {"waves reads 6", "5 groups of 1"}));
  const auto stuck = count("gfx90a", "", "", "GPX_TEST_COUNTERS=stuck");
  EXPECT_TRUE(exits_with(stuck, 1));
  EXPECT_TRUE(mentions(stuck.errors, {"gpu_cycles reads 0"}));
  EXPECT_TRUE(exits_with(count("gfx90a", "waves", "", "GPX_TEST_COUNTERS=not-available"), 3));
  EXPECT_TRUE(value("waves").is_null());
}

TEST_F(AmdCounters, TheClockModeIsRestoredAfterAnyFailure) {
  for (const auto& [call, calls] :
       {std::pair{"clSetDeviceClockModeAMD:1", "clock 2, clock 0"},
        {"clCreatePerfCounterAMD:1", "clock 2, create 14:0:4, clock 0"},
        {"clEnqueueBeginPerfCounterAMD:1", "clock 2, create 14:0:4, begin 1, release, clock 0"},
        {"clEnqueueNDRangeKernel:2", "clock 2, create 14:0:4, begin 1, end 1, release, clock 0"},
        {"clEnqueueEndPerfCounterAMD:1",
         "clock 2, create 14:0:4, begin 1, end 1, release, clock 0"}}) {
    const auto result =
        count("gfx90a", "waves", calls, "GPX_TEST_COUNTERS=", fmt::format("{}:-59", call));
    EXPECT_NE(result.status.code, 0) << call;
    EXPECT_TRUE(mentions(result.errors, {base::before(call, ":")}));
  }
}

TEST_F(AmdCounters, AnyWorkloadCanBeCounted) {
  const auto table =
      run("bin/gpx-run", {"dispatch", "--mode=replay", "--quick", "--counters=waves"}, as_amd());
  EXPECT_TRUE(exits_with(table, 0));
  EXPECT_TRUE(mentions(table.output, {"waves", " 1000\n"}));
}

TEST(Counters, AreUnsupportedOnPoclWithTheReason) {
  EXPECT_TRUE(
      fails_in_one_line(run("bin/gpx-run", {"counters", "--device=opencl:cpu", "--messages=1"}), 77,
                        {"no hardware counters"}));
}

}  // namespace
}  // namespace gpx::test
