#include <algorithm>

#include <gpx/version.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

/// No GPU for HIP, on any machine.
Words without_gpus() {
  return {"HIP_VISIBLE_DEVICES=-1", "CUDA_VISIBLE_DEVICES=-1"};
}

class RunUsage : public ::testing::Test {
 protected:
  /// The outputs that are not named in `arguments` go to files that must stay as they are.
  ::testing::AssertionResult refuses(Words arguments, Phrases phrases, int status = 2,
                                     const Words& environment = {}) {
    for (const auto* option : {"--output", "--digests"}) {
      if (std::ranges::count(arguments, option) == 0) {
        arguments.insert(arguments.begin(), {option, folder.write(option, "old")});
      }
    }
    const auto before = folder.names();
    const auto result = run("bin/gpx-run", arguments, environment);
    EXPECT_EQ(folder.names(), before);
    for (const auto& name : before) {
      EXPECT_TRUE(!name.starts_with("--") || folder.read(name) == "old") << name;
    }
    return fails_in_one_line(result, status, phrases);
  }

  Folder folder;
};

TEST_F(RunUsage, AnswersHelpListAndVersion) {
  const auto answer = [](const Words& arguments) {
    const auto result = run("bin/gpx-run", arguments);
    EXPECT_TRUE(exits_with(result, 0));
    return result.output;
  };
  EXPECT_TRUE(mentions(answer({"--help"}), {"Usage", "--backend LIST", "sha256", "77"}));
  EXPECT_TRUE(
      mentions(answer({"sha256", "-h"}), {"--message-size LIST", "--digests", "tuned, plain"}));
  EXPECT_TRUE(mentions(answer({"--list"}), {"sha256", "tuned, plain"}));
  EXPECT_EQ(answer({"--version"}), "gpx " + std::string{version()} + "\n");
}

TEST_F(RunUsage, RefusesUnknownNames) {
  EXPECT_TRUE(refuses({}, {"name a workload", "sha256"}));
  EXPECT_TRUE(refuses({"md5\nx"}, {"unknown workload 'md5 x'", "sha256"}));
  EXPECT_TRUE(refuses({"sha256", "extra"}, {"unexpected 'extra'"}));
  EXPECT_TRUE(refuses({"sha256", "--back", "hip"}, {"unknown option '--back'", "--backend"}));
  EXPECT_TRUE(refuses({"sha256", "--backend", "cuda"}, {"'cuda'", "opencl, hip, all"}));
  EXPECT_TRUE(refuses({"sha256", "--backend", "opencl,"}, {"unknown backend ''"}));
  EXPECT_TRUE(refuses({"sha256", "--device", "gpu"}, {"'gpu'", "BACKEND[:WHICH]"}));
  EXPECT_TRUE(refuses({"sha256"}, {"'nonsense'"}, 2, {"GPX_DEVICE=nonsense"}));
  EXPECT_TRUE(refuses({"sha256", "--variant", "best"}, {"'best'", "tuned, plain"}));
  EXPECT_TRUE(refuses({"sha256", "--language", "c"}, {"'c'", "opencl-c, hip"}));
  EXPECT_TRUE(refuses({"sha256", "--format", "xml"}, {"'xml'", "json"}));
}

TEST_F(RunUsage, RefusesBadNumbers) {
  for (const auto* size : {"0", "-5", "1.5", "64,,1"}) {
    EXPECT_TRUE(refuses({"sha256", "--message-size", size}, {"--message-size", "from 1 up"}));
  }
  EXPECT_TRUE(
      refuses({"sha256", "--messages", "99999999999999999999"}, {"--messages", "overflows"}));
  EXPECT_TRUE(refuses({"sha256", "--messages", "4TiB", "--message-size", "4TiB"}, {"overflow"}));
  EXPECT_TRUE(refuses({"sha256", "--messages", "1TiB"}, {"can hold", "at most"}));
  EXPECT_TRUE(refuses({"sha256", "--message-size", "1TiB", "--same-input"}, {"can hold"}));
  EXPECT_TRUE(refuses({"sha256", "--blocks", "5"}, {"from 6"}));
  EXPECT_TRUE(refuses({"sha256", "--seed", "-1"}, {"--seed"}));
  for (const auto* seconds : {"0", "nan", "5s"}) {
    EXPECT_TRUE(refuses({"sha256", "--timeout", seconds}, {"--timeout", "above 0"}));
  }
}

TEST_F(RunUsage, RefusesOptionsThatClashOrLackAValue) {
  const auto input = folder.write("in", "abc");
  EXPECT_TRUE(refuses({"sha256", "--messages"}, {"--messages", "missing"}));
  EXPECT_TRUE(refuses({"sha256", "--digests", "--quick"}, {"--digests"}));
  EXPECT_TRUE(refuses({"sha256", "--seed", "1", "--seed", "2"}, {"twice"}));
  EXPECT_TRUE(refuses({"sha256", "--quick", "--blocks", "6"}, {"either"}));
  EXPECT_TRUE(refuses({"sha256", "--input", input, "--messages", "1"}, {"leave out --messages"}));
  EXPECT_TRUE(refuses({"sha256", "--message-size", "1,2"}, {"--digests", "only one"}));
}

TEST_F(RunUsage, RefusesBadFiles) {
  const auto input = folder.write("in", "abc");
  EXPECT_TRUE(refuses({"sha256", "--input", folder / "absent"}, {"absent", "No such file"}));
  EXPECT_TRUE(refuses({"sha256", "--input", folder.write("empty", "")}, {"is empty"}));
  EXPECT_TRUE(refuses({"sha256", "--input", "-"}, {"standard input is empty"}));
  EXPECT_TRUE(refuses({"sha256", "--input", folder.path()}, {"Is a directory"}));
  EXPECT_TRUE(
      refuses({"sha256", "--output", folder / "absent/x.json"}, {"cannot write", "x.json"}));
  EXPECT_TRUE(refuses({"sha256", "--digests", folder.path()}, {"cannot write"}));
  EXPECT_TRUE(refuses({"sha256", "--input", input, "--digests", folder / "./in"}, {"overwrite"}));
  EXPECT_TRUE(
      refuses({"sha256", "--output", folder / "x", "--digests", folder / "x"}, {"overwrite"}));
  EXPECT_EQ(folder.read("in"), "abc");
}

TEST_F(RunUsage, SaysWhatIsMissingAndExits77) {
  EXPECT_TRUE(
      refuses({"--backend", "hip", "sha256"}, {"no hip device", "AMD"}, 77, without_gpus()));
  EXPECT_TRUE(refuses({"--device", "opencl:99", "sha256"}, {"no opencl device"}, 77));
  EXPECT_TRUE(refuses({"--backend", "opencl", "--language", "hip", "sha256"}, {"opencl-c"}, 77));
  auto nothing = without_gpus();
  nothing.insert(nothing.end(), {"OCL_ICD_VENDORS=" + folder.path().string(),
                                 "OCL_ICD_FILENAMES=", "GPX_DEVICE="});
  EXPECT_TRUE(refuses({"sha256"}, {"no OpenCL driver", "no hip device"}, 77, nothing));
}

}  // namespace
}  // namespace gpx::test
