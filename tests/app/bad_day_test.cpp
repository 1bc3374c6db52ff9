#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "src/base/text.hpp"
#include "tests/app/app_run.hpp"
#include "tests/support/faulty_run.hpp"

namespace gpx::test {
namespace {

/// In the script, "$0" is the subject.
Words shell_doing(const std::string& script) {
  return {"--", "sh", "-c", script, subject_doing({}).back()};
}

/// A zombie has ended too.
bool has_ended(const std::string& process) {
  std::string status;
  std::getline(std::ifstream{"/proc/" + std::string{base::trim(process)} + "/stat"}, status);
  return status.empty() || base::after(status, ") ").starts_with('Z');
}

void expect_failure_with_records_kept(const AppRun& app, Phrases phrases) {
  EXPECT_TRUE(exits_with(app, 3));
  EXPECT_TRUE(mentions(app.errors, phrases));
  EXPECT_TRUE(mentions(app.reason(""), phrases));
  EXPECT_EQ(standing_of(app.result("add")), "failed");
  EXPECT_EQ(app.result("add").at("details").at("launches"), 3);
  EXPECT_GT(app.result("add").at("details").at("total_ns"), 0);
}

TEST(AppBadDay, TheProgramFails) {
  const AppRun app{first_arm() + subject_doing({"add", "say=farewell", "exit=5"})};
  expect_failure_with_records_kept(app, {"gpx-app-subject' exited with status 5"});
  EXPECT_TRUE(mentions(app.errors, {"farewell on standard error"}));
}

TEST(AppBadDay, TheProgramSucceedsWithAnotherStatus) {
  EXPECT_TRUE(exits_with(
      AppRun{first_arm() + Words{"--status", "5"} + subject_doing({"add", "exit=5"})}, 0));
}

TEST(AppBadDay, TheProgramCrashes) {
  expect_failure_with_records_kept(AppRun{first_arm() + subject_doing({"add", "crash"})},
                                   {"signal 6"});
}

TEST(AppBadDay, TheProgramHangs) {
  const Folder folder;
  const AppRun app{first_arm() + Words{"--timeout", "3"} +
                   subject_doing({"hang=1:" + folder / "runs"})};
  EXPECT_TRUE(exits_with(app, 3));
  EXPECT_TRUE(mentions(app.reason(""), {"did not end within 3 s", "--timeout"}));
  EXPECT_TRUE(has_ended(folder.read("runs")));
}

TEST(AppBadDay, OneArmFailsAndTheOtherGoesOn) {
  const AppRun app{both_arms() + shell_doing(R"("$0" add devices | grep -v 'through gpx')")};
  EXPECT_TRUE(exits_with(app, 3));
  EXPECT_EQ(standing_of(app.result("add", 0)), "unverified");
  EXPECT_EQ(standing_of(app.result("add", 1)), "failed");
}

TEST(AppBadDay, AChildOfForkRecordsNothingTwice) {
  const AppRun app{first_arm() + subject_doing({"fork", "add", "fork", "add"})};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_EQ(app.result("add").at("details").at("launches"), 6);
  EXPECT_EQ(app.result("").at("details").at("processes"), 1);
}

TEST(AppBadDay, ProgramsThatItStartsAreCountedAndChecked) {
  const AppRun app{both_arms() + Words{"--check"} +
                   shell_doing(R"(cd /; "$0" add & "$0" add; wait)")};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_TRUE(app.agrees(""));
  EXPECT_EQ(app.result("add", 1).at("details").at("launches"), 6);
  EXPECT_EQ(app.result("", 1).at("details").at("processes"), 2);
}

TEST(AppBadDay, AProcessThatIsLeftBehindIsKilled) {
  const Folder folder;
  const AppRun app{first_arm() +
                   shell_doing(R"("$0" add; test -e "$1" || { sleep 600 & echo $! >"$1"; })") +
                   Words{folder / "left"}};
  ASSERT_TRUE(exits_with(app, 0));
  EXPECT_TRUE(mentions(app.warnings(""), {"left processes running"}));
  EXPECT_TRUE(has_ended(folder.read("left")));
}

TEST(AppBadDay, EveryRunGetsTheSameStandardInput) {
  const Folder folder;
  folder.write("input", "two\nlines\n");
  const auto seen_with = [&](const std::string& line) {
    folder.write("seen", "");
    EXPECT_TRUE(exits_with(run_command(Words{"env", "-C", folder.path(), "sh", "-c", line, "sh",
                                             in_tree("bin/gpx-run"), "--quick", "app"} +
                                       first_arm() + shell_doing(R"(cat >>seen; "$0" add)")),
                           0));
    return folder.read("seen");
  };
  EXPECT_EQ(seen_with(R"("$@" <input)"), "two\nlines\ntwo\nlines\n");
  EXPECT_EQ(seen_with(R"({ cat input; touch sent; } | { until test -e sent; do :; done; "$@"; })"),
            "two\nlines\ntwo\nlines\n");
  EXPECT_EQ(seen_with(R"(run=$1; shift 3; "$run" --quick app --stdin input "$@")"),
            "two\nlines\ntwo\nlines\n");
  EXPECT_EQ(seen_with(R"("$@" <&-)"), "");
  // A pipe that stays open, and never has data.
  EXPECT_EQ(seen_with(R"(mkfifo idle; "$@" <>idle)"), "");
}

TEST(AppBadDay, TheProgramMakesNoCallOrNoLaunch) {
  const AppRun no_call{first_arm() + subject_doing({})};
  EXPECT_TRUE(exits_with(no_call, 77));
  EXPECT_TRUE(mentions(no_call.errors, {"made no OpenCL call"}));
  const AppRun no_launch{first_arm() + subject_doing({"devices"})};
  EXPECT_TRUE(exits_with(no_launch, 77));
  EXPECT_TRUE(mentions(no_launch.errors, {"launched no kernel"}));
}

TEST(AppBadDay, ThereIsNoSuchProgram) {
  const Folder folder;
  const auto text = folder.write("text", "no program\n");
  EXPECT_TRUE(fails_in_one_line(AppRun{{"--", "gpx-no-such"}}, 2, {"'gpx-no-such'", "PATH"}));
  EXPECT_TRUE(fails_in_one_line(AppRun{{"--", text}}, 2, {"not executable"}));
  std::filesystem::permissions(text, std::filesystem::perms::owner_all);
  EXPECT_TRUE(fails_in_one_line(AppRun{first_arm() + Words{"--", text}}, 2, {"cannot start"}));
  EXPECT_TRUE(fails_in_one_line(AppRun{{"--"}}, 2, {"app"}));
}

TEST(AppBadDay, ArgumentsArePassedAsTheyAre) {
  const Words odd{"",          "$x",    "--help", ";",      "a b",   "*",    "--",
                  "-",         "a,b",   "@file",  "{host}", "'\"\\", "a\nb", "\xff",
                  "--version", "--job", "-h",     " a ",    "a,b"};
  std::string lines;
  for (const auto& word : odd) {
    lines += "argument <" + word + ">\n";
  }
  const AppRun app{first_arm() + subject_doing(odd + Words{"add"})};
  EXPECT_TRUE(exits_with(app, 0));
  EXPECT_TRUE(mentions(app.errors, {lines}));
}

TEST(AppBadDay, TheProgramsOutputStaysApartFromTheResults) {
  const AppRun app{first_arm() + subject_doing({"say=hello", "add"})};
  EXPECT_TRUE(exits_with(app, 0));
  EXPECT_EQ(app.output.find("hello on"), std::string::npos);
  EXPECT_TRUE(mentions(
      app.errors, {"the program printed:\nhello on standard output\nhello on standard error\n"}));
}

TEST(AppBadDay, AnInterruptKeepsTheFinishedBlocksAndTheTimeline) {
  const Folder folder;
  const Folder scratch;
  folder.write("runs", "");
  base::Process app{{.command = Words{in_tree("bin/gpx-run"), "--output", folder / "run.json",
                                      "app", "--trace", folder / "trace.json"} +
                                first_arm() + subject_doing({"add", "hang=4:" + folder / "runs"}),
                     .environment = {"TMPDIR=" + scratch.path().string()}}};
  ASSERT_TRUE(eventually([&] { return std::ranges::count(folder.read("runs"), '\n') == 4; }));
  kill(app.id(), SIGINT);
  EXPECT_EQ(app.wait().code, 128 + SIGINT);
  const auto file = Json::parse(folder.read("run.json"));
  EXPECT_EQ(file.at("environment").at("interrupted"), true);
  EXPECT_EQ(file.at("results").at(1).at("metric").at("blocks").size(), 2U);
  EXPECT_TRUE(mentions(Json::parse(folder.read("trace.json")).dump(), {R"("name":"add")"}));
  EXPECT_TRUE(has_ended(base::split(folder.read("runs"), '\n').at(3)));
  EXPECT_TRUE(scratch.names().empty());
}

}  // namespace
}  // namespace gpx::test
