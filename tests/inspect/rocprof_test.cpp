// HIP on the simulator, under the stand-in for rocprofv3.

#include <nlohmann/json.hpp>

#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

base::ProcessOutput count_on_hip(Words arguments, const std::string& fault = "") {
  arguments.insert(arguments.end(),
                   {"--backend", "hip", "--quick", "--messages", "256", "--format", "json"});
  return run("bin/gpx-run", arguments, {"ROCM_PATH=" ROCM_DOUBLE, "GPX_TEST_COUNTERS=" + fault});
}

nlohmann::json counters_in(const base::ProcessOutput& ran) {
  return nlohmann::json::parse(ran.output).at("results").at(0).at("counters");
}

TEST(Rocprof, CountsExactlyOneRunUnderThePortableNames) {
  for (const auto* language : {"hip", "opencl-c"}) {
    const auto ran = count_on_hip({"counters", "--language", language});
    ASSERT_TRUE(exits_with(ran, 0));
    const auto counters = counters_in(ran);
    EXPECT_EQ(counters.at("waves").at("value"), 4);
    EXPECT_EQ(counters.at("l2_hits").at("status"), "ok");
  }
}

TEST(Rocprof, ASetThatDoesNotFitTakesAPassForEach) {
  const auto ran =
      count_on_hip({"sha256", "--counters", "waves,SQ_INSTS_VALU,9:0:2"}, "one-at-a-time");
  ASSERT_TRUE(exits_with(ran, 0));
  const auto counters = counters_in(ran);
  EXPECT_EQ(counters.at("waves").at("value"), 4);
  EXPECT_GT(counters.at("SQ_INSTS_VALU").at("value"), 1000);
  EXPECT_EQ(counters.at("9:0:2").at("status"), "unsupported");
}

TEST(Rocprof, AnUnexpectedOutputFailsTheCounterAndKeepsTheTimes) {
  for (const auto& [counter, fault, cause] :
       {std::tuple{"waves", "no-file", "wrote no counter_collection.csv"},
        {"waves", "other-columns", "no column Counter_Value"},
        {"NO_SUCH", "", "rocprofv3's output"}}) {
    const auto ran = count_on_hip({"sha256", "--counters", counter}, fault);
    EXPECT_TRUE(exits_with(ran, 3));
    EXPECT_TRUE(mentions(ran.errors, {cause}));
    EXPECT_TRUE(counters_in(ran).at(counter).at("value").is_null());
    EXPECT_TRUE(mentions(ran.output, {"\"median\""}));
  }
}

}  // namespace
}  // namespace gpx::test
