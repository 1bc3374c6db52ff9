#include <nlohmann/json.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class Cc : public DeviceTest {
 protected:
  [[nodiscard]] std::string file_with(const std::string& text) const {
    return folder.write(language() == Language::hip ? "my kernel.hip" : "my kernel.cl",
                        in_either_language(language()) + text);
  }

  Folder folder;
};
GPX_ON_EVERY_TARGET(Cc);

TEST_P(Cc, WritesABundleThatTheLibraryLoads) {
  folder.write("my headers/a.h", "#define A 100");
  const auto file = file_with(R"(#include <a.h>
    KERNEL void k(GLOBAL int* out) { SHARED int t[64]; t[LOCAL_ID(0)] = A + B + C; BARRIER; out[0] = t[out[0]]; })");
  const auto target =
      device.info().backend == "hip" ? device.info().architecture : GetParam().selector;
  const auto result =
      run("bin/gpx-cc", {file, "--target", target + "," + target, "-DB=20", "-I",
                         folder / "my headers", "--options-file", folder.write("options", "-D C=3"),
                         "--output", folder / "k.gpx", "--format", "json"});
  ASSERT_TRUE(exits_with(result, 0));
  const auto targets = json::parse(result.output).at("targets");
  ASSERT_EQ(targets.size(), 1U);
  EXPECT_EQ(targets[0].at("kernels").at(0).at("name"), "k");
  EXPECT_GE(targets[0]["kernels"][0].at("local_bytes"), 256);

  const auto out = device.create_buffer(counting(1));
  queue.launch(device.load(Bundle::from_file(folder / "k.gpx")).kernel("k"), {.global = 1}, out);
  EXPECT_EQ(contents(out).front(), 123U);
}

TEST_P(Cc, OneFailingTargetHidesNoOtherAndWritesNoBundle) {
  const auto result = run(
      "bin/gpx-cc", {file_with("KERNEL void good(int n) {}"), "--target",
                     "opencl:99," + GetParam().selector, "--output", folder.write("k.gpx", "old")});
  EXPECT_TRUE(exits_with(result, 77));
  EXPECT_TRUE(mentions(result.output, {"(skipped)", "good", "registers"}));
  EXPECT_TRUE(mentions(result.errors, {"opencl:99: no opencl device", "not written"}));
  EXPECT_EQ(folder.read("k.gpx"), "old");

  const auto broken =
      run("bin/gpx-cc", {file_with("no_such_type x;"), "--target", GetParam().selector});
  EXPECT_TRUE(exits_with(broken, 2));
  EXPECT_TRUE(mentions(broken.errors, {"my kernel.", "no_such_type"}));
}

TEST(CcUsage, RefusesBadInputInOneLine) {
  const Folder folder;
  const auto file = folder.write("k.cl", "");
  const auto refuses = [](const Words& arguments, Phrases phrases) {
    return fails_in_one_line(run("bin/gpx-cc", arguments), 2, phrases);
  };
  EXPECT_TRUE(refuses({file}, {"--target"}));
  EXPECT_TRUE(refuses({file, "--target", "x86"}, {"'x86'", "gfx90a"}));
  EXPECT_TRUE(
      refuses({folder / "absent.cl", "--target", "gfx90a,sm_90"}, {"absent.cl", "No such file"}));
  EXPECT_TRUE(refuses({file, "--target", "gfx90a", "-D", "1=2"}, {"NAME=VALUE"}));
  EXPECT_TRUE(refuses({file, "--target", "gfx90a", "--output", "-"}, {"name of a file"}));
  EXPECT_TRUE(refuses({file, "--target", "gfx90a", "--output", file}, {"overwrite"}));
  EXPECT_TRUE(
      refuses({file, "--target", "gfx90a", "--output", folder / "absent/k.gpx"}, {"cannot write"}));
  EXPECT_TRUE(mentions(run("bin/gpx-cc", {"--help"}).output,
                       {"Usage", "--options-file", "opencl-offline"}));
}

}  // namespace
}  // namespace gpx::test
