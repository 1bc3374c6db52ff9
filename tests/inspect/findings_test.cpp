#include "src/harness/results/findings.hpp"

#include <gtest/gtest.h>

#include "src/base/text.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using bench::Result;

/// Two equal arms, of which a test spoils `slow`. planted_test.cpp does that with real kernels.
class Findings : public ::testing::Test {
 protected:
  Findings() {
    fast.arm.backend = "opencl";
    fast.arm.device.emplace().name = "GPU";
    fast.blocks = {100};
    fast.details.set("compiler", std::string{"clang 17"});
    fast.kernels.push_back({.name = "k",
                            .instruction_set = "gfx90a",
                            .registers = 32,
                            .spill_bytes = 0,
                            .occupancy = inspect::Occupancy{8, 8},
                            .instructions = inspect::InstructionCounts{200, 0, 0, 40, 8}});
    fast.host_time = {500, 3};
    slow = fast;
    slow.arm.backend = "hip";
  }

  [[nodiscard]] std::vector<bench::Finding> findings(double speedup = 0.5) const {
    return findings_on(fast, slow, {speedup, bench::Interval{speedup, speedup}}, {"OpenCL", "HIP"});
  }

  [[nodiscard]] std::string causes(double speedup = 0.5) const {
    std::vector<std::string> names;
    for (const auto& finding : findings(speedup)) {
      names.push_back(finding.cause);
    }
    return base::join(names);
  }

  void set_vector_instructions(std::size_t count) { slow.kernels[0].instructions->front() = count; }

  Result fast;
  Result slow;
};

TEST_F(Findings, SayWhenNothingExplainsIt) {
  EXPECT_EQ(causes(), "unexplained");
  slow.details.set("compiler", std::string{"comgr"});
  EXPECT_EQ(causes(), "compiler, unexplained");
  set_vector_instructions(220);
  EXPECT_EQ(causes(), "instructions, unexplained");
  EXPECT_EQ(causes(0.9), "instructions");
}

TEST_F(Findings, ComeOnlyWithAVerdictAndOnlyAgainstTheSlowerArm) {
  set_vector_instructions(2000);
  EXPECT_EQ(findings()[0].text,
            "HIP has 2,000 vector instructions in its code, against 200 for OpenCL; in all, 2,048 "
            "against 248.");
  EXPECT_EQ(causes(2), "unexplained");
  EXPECT_EQ(causes(1.01), "");
  EXPECT_TRUE(findings_on(fast, slow, {0.5}, {}).empty());
}

TEST_F(Findings, AnotherVersionOfOneCompilerComesBeforeWhatItChanged) {
  set_vector_instructions(600);
  slow.details.set("compiler", std::string{"clang 19"});
  EXPECT_EQ(causes(), "instructions");
  slow.arm.backend = fast.arm.backend;
  EXPECT_EQ(causes(), "compiler, instructions");
}

TEST_F(Findings, OneSpilledWordDoesNotHideThreeTimesTheCode) {
  set_vector_instructions(900);
  slow.kernels[0].spill_bytes = 4;
  EXPECT_EQ(causes(), "instructions, spills");
}

TEST_F(Findings, CostlyInstructionsCountIfOnlyTheSlowerArmHasThem) {
  const auto* shared = "\tdiv.rn.f64 %fd1, %fd2, %fd3;\n\tex2.approx.ftz.f32 %f1, %f2;\n";
  slow.kernels[0].costly_instructions = inspect::count_costly_ptx_instructions(
      std::string{shared} + shared + "sqrt.rn.f32 %f1, %f2;\nsqrt.rn.f32 %f1, %f2;\n" +
      "@%p1 suq.width.b32 %r1, [image];\nsqrt.approx.ftz.f32 %f1, %f2;\n");
  EXPECT_EQ(causes(), "unexplained") << "the other arm's are not known";
  fast.kernels[0].costly_instructions = inspect::count_costly_ptx_instructions(shared);
  slow.kernels[0] = inspect::decode_kernel(inspect::encode_kernel(slow.kernels[0]));
  EXPECT_EQ(findings()[0].text,
            "HIP has costly instructions in its PTX that OpenCL has not: 2 sqrt.rn.f32, "
            "1 suq.width.b32.");
  EXPECT_EQ(causes(2), "unexplained");
  fast.details.set("flags", std::string{"-cl-fast-relaxed-math"});
  EXPECT_EQ(causes(), "maths options, costly instructions");
}

TEST_F(Findings, AFewMoreBytesOfLocalMemoryCountWhereItIsMuchUsed) {
  fast.kernels[0].local_bytes = 2048;
  slow.kernels[0].local_bytes = 2052;
  EXPECT_EQ(causes(), "unexplained");
  for (auto* result : {&fast, &slow}) {
    result->kernels[0].instructions->at(inspect::index_of_class("local")) = 100;
  }
  EXPECT_EQ(causes(0.8), "local alignment");
  slow.kernels[0].local_bytes = 2064;
  EXPECT_EQ(causes(0.8), "unexplained");
}

TEST_F(Findings, AProgramThatNamesNoGroupSizeIsToldSoFirst) {
  set_vector_instructions(600);
  for (auto* result : {&fast, &slow}) {
    result->details.set("launches", std::uint64_t{3});
  }
  EXPECT_EQ(causes(), "group size, instructions");
  fast.kernels[0].group_size = slow.kernels[0].group_size = 64;
  EXPECT_EQ(causes(), "instructions");
}

TEST_F(Findings, LaunchOverheadComesFirstInAShortRunOnly) {
  set_vector_instructions(600);
  fast.host_time = {20, 4};
  slow.host_time = {40, 38};
  EXPECT_EQ(causes(), "launch overhead, instructions");
  EXPECT_TRUE(mentions(findings()[0].text, {"38.0 of a run's 40.0 us"}));
  slow.host_time = {40, 4};
  EXPECT_EQ(causes(), "instructions");
  slow.host_time = {4000, 3900};
  EXPECT_EQ(causes(), "instructions");
}

TEST_F(Findings, WhatTheUserChoseIsNamedAndNeverCalledSmall) {
  slow.arm.variant = "other.cl";
  EXPECT_EQ(causes(0.1), "variant");
  fast.details.set("flags", std::string{"-DN=4 -cl-mad-enable"});
  slow.details.set("flags", std::string{"-DN=4"});
  EXPECT_EQ(causes(0.1), "maths options");
  slow.details.set("flags", std::string{"-DN=4 -cl-fast-relaxed-math"});
  fast.details.set("global_size", 256U);
  slow.details.set("global_size", 4096U);
  EXPECT_EQ(causes(0.1), "options, grid");
  set_vector_instructions(600);
  slow.parameters.set("-DTILE", 8U);
  EXPECT_EQ(causes(0.1), "tuning, instructions");
}

TEST_F(Findings, CodeThatDidNotRunIsNoEvidence) {
  set_vector_instructions(600);
  slow.kernels[0].is_rebuilt = true;
  EXPECT_EQ(causes(), "unexplained");
}

TEST_F(Findings, AnotherCardComesFirst) {
  set_vector_instructions(600);
  slow.arm.card_warning = "they differ";
  EXPECT_EQ(causes(), "device, instructions");
}

TEST_F(Findings, AProgramsGapIsSplitIntoItsParts) {
  const auto set_parts = [](Result& result, std::uint64_t kernels_ms, std::uint64_t builds_ms) {
    result.workload = "app";
    result.details = {{"kernels_ns", kernels_ms * 1'000'000}, {"builds_ns", builds_ms * 1'000'000}};
  };
  set_parts(fast, 90, 10);
  set_parts(slow, 110, 90);
  EXPECT_EQ(causes(), "builds, kernels");
}

TEST(ShortNames, OfArmsHaveOnlyWhatDiffers) {
  const bench::Arm opencl{.backend = "opencl", .variant = "tuned"};
  const auto names = [&](const bench::Arm& candidate) {
    const auto [first, second] = short_arm_names(opencl, candidate);
    return first + " / " + second;
  };
  EXPECT_EQ(names({.backend = "hip", .variant = "tuned"}), "OpenCL / HIP");
  EXPECT_EQ(names({.backend = "hip", .language = Language::hip, .variant = "plain"}),
            "OpenCL tuned / HIP C++ plain");
  EXPECT_EQ(names({.backend = "opencl", .variant = "plain"}), "tuned / plain");
}

TEST(ShortNames, OfCasesHaveOnlyTheParametersThatTellThemApart) {
  std::vector<Result> results;
  const auto add = [&](const char* workload, bench::Values parameters) {
    results.push_back({.workload = workload, .parameters = std::move(parameters)});
  };
  for (const std::uint64_t tile : {8U, 16U}) {
    add("kernel",
        {{"file", std::string{"src/gemm.cl"}}, {"local", tile}, {"-DTILE", tile}, {"-DN", 4U}});
  }
  add("suite", {{"kernel", std::string{"fft"}}, {"size", std::string{"large"}}});
  add("app", {{"program", std::string{"/usr/bin/hashcat -b"}}});
  EXPECT_EQ(base::join(short_case_names(pointers_to(results))),
            "gemm TILE=8, gemm TILE=16, fft, hashcat");
}

}  // namespace
}  // namespace gpx::test
