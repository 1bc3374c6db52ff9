// A signal, a suspension or a rebuild costs a run none of its finished blocks.
#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <stdexcept>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/support/faulty_run.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

namespace fs = std::filesystem;

class Disturbance : public ::testing::Test {
 protected:
  /// Returns once the first case has finished a block, and a worker waits in the second.
  void start(const Words& arguments, Words command = {in_tree(faulty_run)}) {
    fs::remove(folder / "result.json");
    const auto log = base::open_file(folder.write("log", ""), O_WRONLY);
    command.insert(command.begin(), {"env", "--default-signal"});
    command.insert(command.end(), {"faulty", "--case=1,2", "--gate", folder / "gate", "--output",
                                   folder / "result.json"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    parent = std::make_unique<base::Process>(
        base::ProcessOptions{.command = command, .errors = log.number()});
    // An ASSERT would only leave this function, and the test would signal its own process group.
    if (!eventually([&] { return mentions(folder.read("log"), {"waiting "}); })) {
      throw std::runtime_error{"no worker came to the gate: " + folder.read("log")};
    }
    worker = std::stoi(std::string{base::after(folder.read("log"), "waiting ")});
  }

  /// Starts a run of six blocks from a copy of the program, the libraries and the plugins.
  void start_copy() {
    fs::copy(in_tree("lib"), tree / "lib",
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    fs::copy(in_tree(faulty_run), tree / "program");
    start({}, {"LD_LIBRARY_PATH=" + tree / "lib", tree / "program"});
  }

  /// Puts another file in the place of `path`, as a linker does.
  static void replace(const fs::path& path, const std::string& contents) {
    const auto file = fs::canonical(path);
    fs::remove(file);
    base::open_file(file, O_WRONLY | O_CREAT).write(contents);
  }

  void open_gate() const { folder.write("gate", ""); }

  /// Expects the exit status, and right results of so many cases and blocks.
  void expect_end(int status, std::size_t cases, std::size_t blocks) {
    ASSERT_TRUE(exits_with({parent->wait(), "", folder.read("log")}, status));
    const auto report = nlohmann::json::parse(folder.read("result.json"));
    EXPECT_EQ(report.at("environment").contains("interrupted"), status != 0);
    EXPECT_EQ(report.at("results").size(), cases);
    for (const auto& result : report.at("results")) {
      ASSERT_EQ(result.at("status"), "ok") << result.at("reason");
      EXPECT_EQ(result.at("metric").at("blocks").size(), blocks);
    }
  }

  Folder folder;
  Folder tree;
  std::unique_ptr<base::Process> parent;
  pid_t worker = 0;
};

TEST_F(Disturbance, EachSignalThatEndsAJobKeepsFinishedBlocksEvenIfRepeated) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    SCOPED_TRACE(signal);
    start({});
    for (int repeats = 0; repeats < 5; ++repeats) {
      kill(parent->id(), signal);
      std::this_thread::sleep_for(std::chrono::microseconds{100});
    }
    expect_end(128 + signal, 1, 1);
  }
}

TEST_F(Disturbance, NohupIsRespected) {
  start({"--quick"}, {"nohup", in_tree(faulty_run)});
  kill(parent->id(), SIGHUP);
  kill(worker, SIGHUP);
  open_gate();
  expect_end(0, 2, 1);
}

TEST_F(Disturbance, ASignalThatReachesAWorkerFirstFailsNoArm) {
  start({});
  EXPECT_EQ(base::read_file("/proc/" + std::to_string(worker) + "/comm"), "gpx-faulty-run\n");
  kill(worker, SIGTERM);
  expect_end(128 + SIGTERM, 1, 1);
}

TEST_F(Disturbance, ASuspensionIsNoTimeOut) {
  start({"--quick", "--timeout=3"});
  kill(parent->id(), SIGSTOP);
  kill(worker, SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds{3200});
  kill(parent->id(), SIGCONT);
  std::this_thread::sleep_for(std::chrono::milliseconds{200});
  kill(worker, SIGCONT);
  open_gate();
  expect_end(0, 2, 1);
}

TEST_F(Disturbance, ABatchThatSpansASuspensionIsTimedAgain) {
  start({"--quick", "--variant=wait-when-timed"});
  kill(worker, SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds{400});
  kill(worker, SIGCONT);
  open_gate();
  expect_end(0, 2, 1);
  // A run that seemed to take so long would get one sample.
  const auto slowed = nlohmann::json::parse(folder.read("result.json")).at("results").at(1);
  EXPECT_GT(slowed.at("metric").at("samples").at(0).size(), 1U);
}

TEST_F(Disturbance, TheRunGoesOnWhenItsProgramIsReplaced) {
  start_copy();
  replace(tree / "program", "another build");
  open_gate();
  expect_end(0, 2, 6);
}

TEST_F(Disturbance, TheRunGoesOnWhenTheSameBuildIsReinstalled) {
  start_copy();
  replace(tree / "lib/libgpx.so", base::read_file(tree / "lib/libgpx.so"));
  fs::rename(tree / "lib/gpx", tree / "away");
  open_gate();
  std::this_thread::sleep_for(std::chrono::milliseconds{300});
  fs::rename(tree / "away", tree / "lib/gpx");
  expect_end(0, 2, 6);
}

TEST_F(Disturbance, AnotherBuildOfALibraryEndsTheRun) {
  start_copy();
  replace(tree / "lib/libgpx_bench.so", base::read_file(tree / "lib/libgpx_bench.so") + "more");
  open_gate();
  expect_end(3, 1, 1);
  EXPECT_TRUE(mentions(folder.read("log"), {"libgpx_bench.so", "rebuild", "are kept"}));
}

TEST_F(Disturbance, PluginsThatStayMissingEndTheRun) {
  start_copy();
  fs::remove_all(tree / "lib/gpx");
  open_gate();
  expect_end(3, 1, 1);
  EXPECT_TRUE(mentions(folder.read("log"), {"lib/gpx/", "removed"}));
}

}  // namespace
}  // namespace gpx::test
