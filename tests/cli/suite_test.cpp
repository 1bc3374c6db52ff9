#include <nlohmann/json.hpp>

#include <cmath>

#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class RunSuite : public ::testing::TestWithParam<Target> {
 protected:
  /// The device runs against itself.
  static json result_file(Words arguments, const Words& environment = {}) {
    arguments.insert(arguments.end(), {"--quick", "--format=json", "--device",
                                       GetParam().selector + "," + GetParam().selector});
    const auto output = run("bin/gpx-run", arguments, environment);
    EXPECT_TRUE(exits_with(output, 0));
    return json::parse(output.output);
  }
};
INSTANTIATE_TEST_SUITE_P(On, RunSuite, ::testing::ValuesIn(native_opencl_c_targets()), name_of);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RunSuite);

TEST_P(RunSuite, VerifiesEveryKernelAndGivesTheirMean) {
  const auto file = result_file({"suite", "--size=small"});
  ASSERT_EQ(file.at("results").size(), 50U);
  for (const auto& result : file.at("results")) {
    EXPECT_EQ(result.at("verified"), true) << result.at("id");
  }
  double product = 1;
  for (const auto& comparison : file.at("comparisons")) {
    product *= comparison.at("speedup").get<double>();
  }
  const auto& mean = file.at("geometric_means").at(0);
  EXPECT_NEAR(mean.at("speedup"), std::pow(product, 1.0 / 25), 1e-9);
  EXPECT_LE(mean.at("lowest_speedup"), mean.at("speedup"));
  EXPECT_EQ(mean.at("cases"), 25);
}

TEST_P(RunSuite, BlamesEmulationOnlyWhereImagesAreUsedAsDoesKernel) {
  const Words emulating{"GPX_EMULATE_IMAGES=1"};
  const auto is_blamed = [](const json& file, std::size_t index) {
    return file.at("results").at(index).at("slowed_by").dump().find("emulated images") !=
           std::string::npos;
  };
  const auto suite = result_file({"suite", "--size=small", "--kernel=median,scan"}, emulating);
  EXPECT_TRUE(is_blamed(suite, 0));
  EXPECT_FALSE(is_blamed(suite, 2));

  const Folder folder;
  const auto source = folder.write("k.cl", R"(kernel void count(global int* n) { *n = 1; }
      kernel void paint(write_only image2d_t out) { write_imagef(out, (int2)(0), (float4)(1)); })");
  const auto steps = result_file({"kernel", source, "--global=1", "--step=count", "--step=paint",
                                  "--arg=n=zeros:1", "--arg=out=image:r-float32:1x1"},
                                 emulating);
  EXPECT_TRUE(is_blamed(steps, 0));
  EXPECT_FALSE(is_blamed(steps, 2));
  EXPECT_TRUE(is_blamed(steps, 4));
}

}  // namespace
}  // namespace gpx::test
