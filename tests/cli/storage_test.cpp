// What the programs write survives a kill, a full disk and rivals.
#include <nlohmann/json.hpp>

#include <csignal>
#include <future>

#include <gpx/bundle.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

class Storage : public ::testing::Test {
 protected:
  /// The kernel ends a process at the first write past 1 KiB of a file, or if `signal_action` is
  /// '', fails that write as a full disk would.
  static base::ProcessOutput with_little_room(const std::string& signal_action, Words command) {
    command.insert(
        command.begin(),
        {"bash", "-c", "trap " + signal_action + " XFSZ; ulimit -c 0 -f 1; exec \"$@\"", "bash"});
    return run_command(command);
  }

  [[nodiscard]] static base::ProcessOutput hash(Words arguments, const Words& environment) {
    arguments.insert(arguments.end(), {"sha256", "--messages=50", "--quick", "--format=json"});
    return run("bin/gpx-run", arguments, environment);
  }

  /// Has gpx-report replace a page that holds "old".
  base::ProcessOutput replace_page(const std::string& signal_action) {
    EXPECT_TRUE(exits_with(hash({"--output", folder / "result.json"}, {}), 0));
    return with_little_room(signal_action, {in_tree("bin/gpx-report"), folder / "result.json",
                                            "--html", folder.write("page.html", "old")});
  }

  Folder folder;
};

TEST_F(Storage, AKillInTheMiddleOfAWriteKeepsTheOldFile) {
  EXPECT_EQ(replace_page("-").status.signal, SIGXFSZ);
  EXPECT_EQ(folder.read("page.html"), "old");
  EXPECT_EQ(folder.names().size(), 3U) << "the draft shows that the write had begun";
}

TEST_F(Storage, AFullDiskKeepsTheOldFileAndLeavesNoOther) {
  const auto result = replace_page("''");
  EXPECT_TRUE(exits_with(result, 2));
  EXPECT_TRUE(mentions(result.errors, {"cannot write", "page.html"}));
  EXPECT_EQ(folder.read("page.html"), "old");
  EXPECT_EQ(folder.names(), (std::set<std::string>{"page.html", "result.json"}));
}

TEST_F(Storage, ResultsThatAFullDiskRefusesGoToStandardOutput) {
  const auto result = hash({"--output=/dev/full"}, {});
  EXPECT_TRUE(exits_with(result, 2));
  EXPECT_TRUE(mentions(result.errors, {"No space left", "standard output"}));
  EXPECT_EQ(nlohmann::json::parse(result.output).at("results").at(0).at("verified"), true);
}

TEST_F(Storage, AReadOnlyCacheOnlyCostsABuild) {
  // Not even root can write there.
  EXPECT_TRUE(exits_with(hash({}, {"GPX_CACHE_DIR=/proc/self"}), 0));
}

TEST_F(Storage, EightProcessesShareACache) {
  const Words cache{"GPX_CACHE_DIR=" + folder / "cache"};
  std::vector<std::future<base::ProcessOutput>> rivals(8);
  for (auto& rival : rivals) {
    rival = std::async(std::launch::async, [&] { return hash({}, cache); });
  }
  for (auto& rival : rivals) {
    EXPECT_TRUE(exits_with(rival.get(), 0));
  }
  int entries = 0;
  for (const auto& entry : std::filesystem::directory_iterator{folder / "cache"}) {
    EXPECT_EQ(Bundle::from_file(entry).targets().size(), 1U);
    ++entries;
  }
  EXPECT_EQ(entries, 1);
}

TEST_F(Storage, InputPastALimitIsRefused) {
  const auto huge = folder.write("huge.cl", "");
  std::filesystem::resize_file(huge, std::size_t{3} << 30);
  const auto expect_refused = [](const std::string& program, const Words& arguments,
                                 std::string_view limit) {
    EXPECT_TRUE(fails_in_one_line(run("bin/" + program, arguments), 2, {"limit of", limit}));
  };
  expect_refused("gpx-cc", {huge, "--target=gfx90a"}, "256 MiB");
  expect_refused("gpx-report", {"/dev/zero"}, "256 MiB");
  expect_refused("gpx-report", {folder.write("deep", std::string(33, '['))}, "32 levels");
  expect_refused("gpx-run", {"--job", huge}, "64 KiB");
  expect_refused("gpx-run", {"sha256crypt", "--input", huge}, "256 MiB");
  GPX_EXPECT_REFUSED(Bundle::from_file(huge), "huge.cl", "2 GiB");
}

}  // namespace
}  // namespace gpx::test
