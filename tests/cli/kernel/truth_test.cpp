#include "src/base/digest.hpp"
#include "tests/cli/kernel/run_kernel.hpp"

namespace gpx::test {
namespace {

class RunKernelTruly : public KernelFixture {};
GPX_ON_EVERY_TARGET(RunKernelTruly);

TEST_P(RunKernelTruly, EveryLaunchOfAKernelThatClearsItsMaskFindsItSet) {
  // A launch on its own output would write through the null pointer.
  const auto file = file_of(R"(KERNEL void k(GLOBAL int* mask, GLOBAL int* out, GLOBAL int* none) {
    if (mask[ID(0)] != 1) { *none = 1; }
    mask[ID(0)] = 0;
    out[ID(0)] = 7; })");
  ASSERT_TRUE(exits_with(launch({"kernel", file, "--global=64", "--arg=random:64:1:1",
                                 "--arg=zeros:64", "--arg=null"}),
                         0));
  EXPECT_GT(results.at(0).at("batch"), 1);
  EXPECT_EQ(results[0].at("details").at("timed_inputs"), "fresh");
  EXPECT_EQ(results[0].at("details").at("restored"), "mask");
}

TEST_P(RunKernelTruly, ReusingOutputsIsRecordedAndKeepsTheId) {
  ASSERT_TRUE(exits_with(saxpy({"--arg=iota:4", "--arg=iota:4", "--arg=1"}), 0));
  const auto id = results.at(0).at("id");
  ASSERT_TRUE(
      exits_with(saxpy({"--arg=iota:4", "--arg=iota:4", "--arg=1", "--timed-inputs=reused"}), 0));
  EXPECT_EQ(results.at(0).at("id"), id);
  EXPECT_EQ(results[0].at("details").at("timed_inputs"), "reused");
  EXPECT_FALSE(results[0].at("details").contains("restored"));
}

TEST_P(RunKernelTruly, AWriteOutsideABufferIsWrong) {
  const auto file = file_of("KERNEL void k(GLOBAL int* y, int by) { y[(int)ID(0) + by] = -1; }");
  for (const auto& [by, place] : {std::pair{"--arg=24", "96 bytes past the end of y"},
                                  {"--arg=-1", "4 bytes before the start of y"}}) {
    const auto output = launch({"kernel", file, "--global=1000", "--arg=zeros:1000", by});
    EXPECT_TRUE(exits_with(output, 1));
    EXPECT_TRUE(mentions(output.errors, {place}));
  }
}

TEST_P(RunKernelTruly, OutputsThatAreNanOrUnchangedAreNotVerifiedByAnotherArm) {
  const auto file = file_of("KERNEL void k(GLOBAL float* y, float a) { y[ID(0)] = y[ID(0)] / a; }");
  for (const auto& [a, warning] :
       {std::pair{"--arg=0", "is NaN"}, {"--arg=1", "no launch changed"}}) {
    const auto output =
        launch({"kernel", file, "--global=4", "--arg=zeros:4", a, "--versus-options=-DOTHER"});
    EXPECT_TRUE(exits_with(output, 0));
    EXPECT_TRUE(mentions(output.errors, {warning}));
    EXPECT_EQ(results.at(1).at("verified"), false);
    // On a GPU, there may also be a warning that this process is using it.
    EXPECT_TRUE(mentions(results[1].at("warnings").at(0), {warning}));
  }
}

TEST_P(RunKernelTruly, ToleranceGoesByArgumentAndOneCanBeIgnored) {
  const Words command{"kernel",
                      file_of("KERNEL void k(GLOBAL float* y, GLOBAL int* scratch) { *y = 100 + D; "
                              "*scratch = D; }"),
                      "--global=1",
                      "--arg=zeros:1",
                      "--arg=zeros:1",
                      "--options=-DD=1",
                      "--versus-options=-DD=2"};
  const auto with = [&](Words more) {
    more.insert(more.begin(), command.begin(), command.end());
    return launch(more);
  };
  EXPECT_TRUE(mentions(with({"--ignore=scratch"}).errors, {"y[0] is 102"}));
  EXPECT_TRUE(mentions(with({"--tolerance=y=0.1"}).errors, {"scratch[0] is 2"}));
  EXPECT_TRUE(exits_with(with({"--tolerance=y=0.1", "--ignore=scratch"}), 0));
  EXPECT_EQ(results.at(1).at("verified"), true);
  EXPECT_TRUE(fails_in_one_line(with({"--ignore=z"}), 2, {"no parameter 'z'"}));
}

TEST_P(RunKernelTruly, RecordsTheSizeAndDigestOfEachInput) {
  const auto x = raw<float>({1, 2, 3, 4});
  const auto file = folder.write("x.bin", x);
  ASSERT_TRUE(
      exits_with(saxpy({"--arg=zeros:4", "--arg=@" + file, "--arg=1", "--expect=y=" + file}), 0));
  std::map<std::string, json> by_kind;
  for (const auto& input : results.at(0).at("inputs")) {
    by_kind[input.at("kind")] = input;
  }
  EXPECT_EQ(by_kind.at("data").at("bytes"), 16);
  EXPECT_EQ(by_kind.at("data").at("sha256"), base::digest_of(x));
  EXPECT_TRUE(by_kind.contains("expected") && by_kind.contains("source"));
}

/// Runs a shell script in the folder, in which `run` is gpx-run on OpenCL.
class KernelInputs : public ::testing::Test {
 protected:
  void SetUp() override {
    if (run("bin/gpx-run", {"--backend=opencl", "--quick", "sha256", "--messages=1"}).status.code ==
        77) {
      GTEST_SKIP() << "there is no OpenCL device";
    }
  }

  base::ProcessOutput shell(const std::string& script) {
    return run_command({"bash", "-c",
                        R"(cd "$1"; run() { "$0" --backend opencl "$@"; }; )" + script,
                        in_tree("bin/gpx-run"), folder.path()});
  }

  Folder folder;
};

TEST_F(KernelInputs, EveryBlockGetsWhatThePipesHeld) {
  folder.write("three", raw<int>({3}));
  folder.write("two", raw<int>({2}));
  EXPECT_TRUE(exits_with(
      shell("run kernel <(echo 'kernel void k(global int* y) { *y += ONE; }') --global 1 "
            "--arg @<(cat two) --options-file <(echo -DONE=1) --expect y=<(cat three)"),
      0));
}

TEST_F(KernelInputs, FilesThatAreSavedDuringTheRunDoNotShowThrough) {
  folder.write("k.cl", "#include \"in/a.h\"\nkernel void k(global int* y) { *y += ONE; }");
  folder.write("in/a.h", "#pragma once\n#include \"../in/b.h\"\n");
  folder.write("in/b.h", "#include \"a.h\"\n#define ONE 1\n");
  folder.write("two", raw<int>({2}));
  folder.write("three", raw<int>({3}));
  // The first progress line comes after the snapshot, and before any build.
  EXPECT_TRUE(exits_with(
      shell("set -o pipefail; mkdir tmp; TMPDIR=tmp run kernel k.cl --global 1 --arg @two --expect "
            "y=three --sweep local=1,1 2>&1 | { read -r; for file in k.cl in/?.h two three; do "
            "echo '#error' >$file; done; cat; } && rmdir tmp"),
      0));
}

TEST_F(KernelInputs, AFileTooLargeToCopyEndsTheRunIfItChanges) {
  folder.write("k.cl", "kernel void k(global int* y, global const int* x) { *y = *x + 1; }");
  const auto output = shell(
      "set -o pipefail; truncate -s 257M big; run kernel k.cl --global 1 --arg zeros:1 --arg "
      "@big --sweep local=1,1 2>&1 | { read -r; touch big; cat; }");
  EXPECT_TRUE(exits_with(output, 2));
  EXPECT_TRUE(mentions(output.output, {"'big' changed during the run"}));
}

TEST_F(KernelInputs, AnErrorInAHeaderNamesTheUsersFile) {
  folder.write("k.cl", "#include \"my header.h\"\n");
  folder.write("my header.h", "\n#error here\n");
  const auto output = shell("run kernel k.cl --global 1 --quick");
  EXPECT_TRUE(exits_with(output, 2));
  EXPECT_TRUE(mentions(output.errors, {"my header.h:"}));
}

TEST_F(KernelInputs, AnEndlessPipeIsRefusedAtItsLimit) {
  EXPECT_TRUE(fails_in_one_line(shell("yes 2>&- | run sha256crypt --input -"), 2,
                                {"standard input is larger than the limit of 256 MiB"}));
}

TEST_F(KernelInputs, NoOptionIsDroppedOrReinterpretedInSilence) {
  folder.write("k.cl", "kernel void k(global int* y) { y[get_global_id(0)] = 1; }");
  folder.write("port.hip", "");
  for (const auto& [options, status, phrase] :
       {std::tuple{"--global 1 --twin port.hip", 0, "--twin 'port.hip' is left out"},
        {"--global 1,048,576", 2, "write 1048576"},
        {"--global 1,100", 0, "did you mean 1100"},
        {"--global 1 --sweep TLIE=1,2", 0, "names TLIE"},
        {"--global 1 --save y=o.png", 2, "o.png"},
        {"--global 1 --budget 5", 2, "--sweep"},
        {"--global 1 -I nowhere", 0, "'nowhere' is not a folder"}}) {
    const auto output = shell(std::string{"run kernel k.cl --quick --arg zeros:1 "} + options);
    EXPECT_TRUE(exits_with(output, status)) << options;
    EXPECT_TRUE(mentions(output.errors, {phrase}));
  }
}

}  // namespace
}  // namespace gpx::test
