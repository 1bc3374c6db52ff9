// The user's kernel on PoCL and on AMD's HIP over the simulator, side by side.

#include <nlohmann/json.hpp>

#include <gpx/gpx.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class TwoBackends : public ::testing::Test {
 protected:
  /// `twin` is the body of the HIP port.
  base::ProcessOutput compare(const std::string& twin, const std::string& timeout = "120") {
    auto output =
        run("bin/gpx-run",
            {"kernel",
             folder.write("k.cl", "kernel void k(global int* x) { x[get_global_id(0)] += 1; }"),
             "--twin", folder.write("k.hip", "__global__ void k(int* x) { " + twin + " }"),
             "--options-file", folder.write("options", "-DGONE -D KEPT=1 -U GONE"),
             "--device=opencl:cpu,hip:0", "--global=4", "--local=4", "--arg=iota:4", "--quick",
             "--format=json", "--timeout", timeout});
    const auto results = json::parse(output.output).at("results");
    opencl = results.front();
    hip = results.back();
    EXPECT_EQ(hip.at("language"), "hip");
    return output;
  }

  Folder folder;
  json opencl;
  json hip;
};

TEST_F(TwoBackends, ArmsThatAgreeVerifyEachOther) {
  EXPECT_TRUE(exits_with(compare("x[threadIdx.x] += 1;"), 0));
  EXPECT_EQ(opencl.at("verified"), true);
  EXPECT_EQ(hip.at("verified"), true);
}

TEST_F(TwoBackends, AResultWarnsThatItsBaselineRanOnOtherHardware) {
  const auto output = compare("x[threadIdx.x] += 1;");
  EXPECT_EQ(opencl.at("warnings"), json::array());
  ASSERT_EQ(hip.at("warnings").size(), 1U);
  EXPECT_TRUE(
      mentions(hip.at("warnings").at(0), {"opencl:0", "hip:0", "not known to be one card"}));
  EXPECT_TRUE(mentions(output.errors, {"Warning: opencl:0", "not known to be one card"}));
}

TEST_F(TwoBackends, ATwinSeesTheMacrosThatTheOptionsFileLeaves) {
  EXPECT_TRUE(exits_with(compare("\n#ifndef GONE\nx[threadIdx.x] += KEPT;\n#endif\n"), 0));
}

TEST_F(TwoBackends, OneProcessBuildsOnBoth) {
  const auto open_and_add = [](const char* selector, const Source& source) {
    const auto device = open_device(selector);
    const auto queue = device.create_queue();
    std::array values{1};
    const auto buffer = device.create_buffer(values);
    queue.launch(device.build(source, {.use_cache = false}).kernel("k"), {.global = 1}, buffer);
    queue.read(buffer, values);
    return values[0];
  };
  // Each runtime brings an LLVM of its own.
  for (const int term : {1, 2}) {
    const auto body = "int* x) { *x += " + std::to_string(term) + "; }";
    EXPECT_EQ(open_and_add("hip", Source::from_text("__global__ void k(" + body, Language::hip)),
              1 + term);
    EXPECT_EQ(open_and_add("opencl:cpu", Source::from_text("kernel void k(global " + body)),
              1 + term);
  }
}

TEST_F(TwoBackends, AWrongPortExits1) {
  EXPECT_TRUE(exits_with(compare("x[threadIdx.x] += threadIdx.x < 3 ? 1 : 2;"), 1));
  EXPECT_TRUE(mentions(hip.at("reason"), {"x[3] is 5, but opencl:0 opencl-c has 4"}));
}

TEST_F(TwoBackends, AKernelThatCrashesOrNeverEndsFailsItsOwnArm) {
  EXPECT_TRUE(exits_with(compare("x[1L << 44] = 1;"), 3));
  EXPECT_TRUE(mentions(hip.at("reason"), {"signal"}));
  EXPECT_EQ(opencl.at("status"), "ok");
  // The arm that runs the OpenCL C on HIP survives too, and agrees.
  EXPECT_EQ(opencl.at("verified"), true);

  EXPECT_TRUE(exits_with(compare("while (*(volatile int*)x == 0) {}", "6"), 3));
  EXPECT_TRUE(mentions(hip.at("reason"), {"timed out"}));
  EXPECT_EQ(opencl.at("status"), "ok");
}

}  // namespace
}  // namespace gpx::test
