// Each test plants one cause in a real kernel, and runs it on the default device, which is AMD's.
// The simulator's times mean nothing, so the verdict is planted too.

#include <nlohmann/json.hpp>

#include <cstdlib>

#include "src/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

constexpr const char* adjustable_kernel = R"(
#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif
kernel ATTRIBUTES void k(global float* out, global const float* in, int rounds) {
  const size_t id = get_global_id(0);
  float held[40];
#pragma unroll
  for (int i = 0; i < 40; ++i) held[i] = in[id + i];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < 40; ++i) held[i] = held[i] * 0.5f + held[(i + 1) % 40] * 0.25f;
  }
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 40; ++i) sum += held[i];
#ifdef LOCAL_FLOATS
  local float tile[LOCAL_FLOATS];
  tile[get_local_id(0) * rounds] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = tile[get_local_id(0) * rounds];
#endif
#ifdef MATHS
  sum = pow(fabs(sum), in[id]) + sin(sum) / in[id + 1];
#endif
  out[id] = sum;
})";

class Planted : public ::testing::Test {
 protected:
  [[nodiscard]] static json measure(Words arguments, const Words& environment = {}) {
    arguments.insert(arguments.end(), {"--quick", "--format", "json"});
    const auto ran = run("bin/gpx-run", arguments, environment);
    EXPECT_TRUE(exits_with(ran, 0));
    return json::parse(ran.output);
  }

  [[nodiscard]] json measure_kernel(const Words& more) const {
    Words words{"--language", "opencl-c",      "kernel",   file,
                "--global",   "256",           "--local",  "64",
                "--arg",      "out=zeros:256", "--arg",    "in=random:512",
                "--arg",      "rounds=1",      "--ignore", "out"};
    words.insert(words.end(), more.begin(), more.end());
    return measure(words);
  }

  /// What gpx-report says first, if the second result took twice the time of the first.
  [[nodiscard]] std::string first_finding(json results) const {
    results["comparisons"] = {
        {{"baseline", 0}, {"candidate", 1}, {"speedup", 0.5}, {"low", 0.5}, {"high", 0.5}}};
    for (auto& result : results["results"]) {
      result.erase("host_time");
    }
    const auto report = run("bin/gpx-report", {folder.write("results.json", results.dump())});
    return std::string{base::before(base::after(report.output, "at 0.500x.\n"), "\n")};
  }

  Folder folder;
  std::string file = folder.write("k.cl", adjustable_kernel);
};

TEST_F(Planted, Spills) {
  const auto results =
      measure_kernel({"--versus-options", "-DATTRIBUTES=__attribute__((amdgpu_num_vgpr(12)))"});
  EXPECT_TRUE(mentions(first_finding(results), {"spills", "against none"}));
}

TEST_F(Planted, Occupancy) {
  const auto results = measure_kernel(
      {"--options", "-DLOCAL_FLOATS=64", "--versus-options", "-DLOCAL_FLOATS=16384"});
  EXPECT_TRUE(mentions(first_finding(results),
                       {"room for 1 of", "local memory (65,536 against 256 bytes)"}));
}

TEST_F(Planted, Instructions) {
  EXPECT_TRUE(mentions(first_finding(measure_kernel({"--versus-options", "-DMATHS"})),
                       {"vector instructions in its code"}));
}

TEST_F(Planted, GroupSize) {
  EXPECT_TRUE(mentions(first_finding(measure_kernel({"--versus", file + " --local 8"})),
                       {"groups of 8, which fill", "against 64"}));
}

TEST_F(Planted, MathsOptions) {
  const auto results =
      measure_kernel({"--options", "-DMATHS -cl-fast-relaxed-math", "--versus-options", "-DMATHS"});
  EXPECT_TRUE(mentions(first_finding(results), {"built with -cl-fast-relaxed-math"}));
}

TEST_F(Planted, EmulatedImages) {
  const Words blur{"suite", "--size", "small", "--kernel", "box-blur"};
  auto results = measure(blur);
  results["results"].push_back(measure(blur, {"GPX_EMULATE_IMAGES=1"}).at("results").at(0));
  EXPECT_TRUE(mentions(first_finding(results), {"samples them in software"}));
}

TEST_F(Planted, MoreRoundsOfTheSameCodeShowInTheCounters) {
  setenv("ROCM_PATH", ROCM_DOUBLE, 1);
  const auto results =
      measure_kernel({"--versus", file + " --arg rounds=9", "--counters", "vector_instructions"});
  unsetenv("ROCM_PATH");
  EXPECT_TRUE(mentions(first_finding(results), {" counts ", "vector_instructions"}));
}

TEST_F(Planted, EachArmsAssemblyGoesToTheFolderAndThePage) {
  const auto plain = measure_kernel({});
  EXPECT_FALSE(plain.at("results").at(0).at("kernels").at(0).contains("assembly"));

  const auto results = measure_kernel({"--versus-options", "-DMATHS", "--asm", folder / "code"});
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator{folder / "code"}) {
    EXPECT_TRUE(
        mentions(folder.read("code" / entry.path().filename() / "k.s"), {"k:\n", "s_endpgm"}));
    ++files;
  }
  EXPECT_EQ(files, 2U);
  EXPECT_TRUE(exits_with(run("bin/gpx-report", {folder.write("r.json", results.dump()), "--html",
                                                folder / "page.html"}),
                         0));
  EXPECT_TRUE(mentions(folder.read("page.html"), {"class=\"listings\"", "  s_endpgm", "<mark>v_"}));
}

}  // namespace
}  // namespace gpx::test
