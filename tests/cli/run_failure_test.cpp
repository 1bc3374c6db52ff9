#include <fcntl.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <csignal>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/support/faulty_run.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class RunFailure : public ::testing::Test {
 protected:
  [[nodiscard]] Words arguments_with(Words arguments) const {
    arguments.insert(arguments.end(), {"faulty", "--quick", "--save", folder / "saved", "--output",
                                       folder / "result.json"});
    return arguments;
  }

  [[nodiscard]] json results() const {
    return json::parse(folder.read("result.json")).at("results");
  }

  /// Runs a faulty arm beside a good one, and returns the faulty one's reason.
  std::string reason_for(const std::string& fault, int status, const std::string& timeout = "60") {
    folder.write("saved", "old");
    EXPECT_TRUE(exits_with(
        run(faulty_run, arguments_with({"--variant", fault + ",none", "--timeout", timeout})),
        status));
    const auto arms = results();
    EXPECT_EQ(arms.at(0).at("status"), status == 0 ? "skipped" : "failed");
    EXPECT_TRUE(arms.at(0).at("metric").is_null());
    EXPECT_EQ(arms.at(0).at("verified"), false);
    EXPECT_EQ(arms.at(1).at("status"), "ok");
    EXPECT_EQ(folder.read("saved"), status == 0 ? "saved" : "old");
    return arms.at(0).at("reason");
  }

  /// Signals a run while its second case hangs, and checks that its worker ends too.
  base::ExitStatus signal_while_hanging(int signal) {
    const auto log = base::open_file(folder / "log", O_WRONLY | O_CREAT);
    auto command = arguments_with({"--variant", "hang-later", "--case", "1,2"});
    command.insert(command.begin(), in_tree(faulty_run));
    base::Process parent{{.command = command, .errors = log.number()}};
    EXPECT_TRUE(
        eventually([&] { return folder.read("log").find("hanging") != std::string::npos; }));
    const auto text = folder.read("log");
    const auto worker = "/proc/" + std::to_string(std::stoi(text.substr(text.find("hanging") + 8)));
    kill(parent.id(), signal);
    // A process that has ended but is not yet collected has no executable.
    std::error_code gone;
    EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(worker + "/exe", gone); }));
    return parent.wait();
  }

  Folder folder;
};

TEST_F(RunFailure, AWrongResultGetsNoFigureAndExits1) {
  EXPECT_EQ(reason_for("wrong", 1), "wrong result before timing: 1 is not 2");
  EXPECT_EQ(reason_for("right-once", 1), "wrong result after timing: 1 is not 2");
}

TEST_F(RunFailure, AJobThatNeedsNoWarmUpHasUntimedRunsOnlyInTheFirstBlock) {
  const auto ran = run(faulty_run, {"faulty", "--variant", "print-cold"});
  EXPECT_TRUE(exits_with(ran, 0));
  const auto checked_and_calibrating = 2;
  EXPECT_EQ(std::ranges::count(base::split(ran.errors, '\n'), "ran"), checked_and_calibrating + 6);
}

TEST_F(RunFailure, OnlySamplesThatDisagreeGetMoreThanFiveRounds) {
  const auto rounds_of = [&](const std::string& variants) {
    EXPECT_TRUE(exits_with(run(faulty_run, arguments_with({"--variant", variants})), 0));
    return results().at(0).at("metric").at("samples").at(0).size();
  };
  EXPECT_LE(rounds_of("steady,steady"), 5U);
  // On a busy machine, five may use up the time.
  EXPECT_TRUE(eventually([&] { return rounds_of("steady,unsteady") > 5; }));
}

TEST_F(RunFailure, ACrashOrHangCostsOneArmAndExits3) {
  EXPECT_TRUE(mentions(reason_for("crash", 3), {"signal 9", "while running"}));
  EXPECT_TRUE(mentions(reason_for("hang", 3, "3"), {"timed out after 3 s", "--timeout"}));
}

TEST_F(RunFailure, ASkipCountsOnlyIfNothingElseRanThere) {
  EXPECT_EQ(reason_for("unsupported", 0), "no such feature");
  EXPECT_TRUE(fails_in_one_line(run(faulty_run, {"faulty", "--variant", "unsupported"}), 77,
                                {"no such feature"}));
  EXPECT_TRUE(exits_with(run(faulty_run, arguments_with({"--device", "opencl,hip:99"})), 77));
  EXPECT_EQ(results().at(0).at("status"), "ok");
  EXPECT_EQ(results().at(1).at("status"), "skipped");
}

TEST_F(RunFailure, ArmsThatDoNotFitTogetherRunInTurn) {
  const auto table = run(faulty_run, {"faulty", "--quick", "--variant", "large,large"});
  EXPECT_TRUE(exits_with(table, 0));
  EXPECT_TRUE(mentions(table.output, {"baseline", "ran in turn"}));
}

TEST_F(RunFailure, AWrongResultOutranksACrash) {
  EXPECT_TRUE(exits_with(run(faulty_run, arguments_with({"--variant", "crash,wrong"})), 1));
}

TEST_F(RunFailure, AnInterruptKeepsFinishedCases) {
  EXPECT_EQ(signal_while_hanging(SIGINT).code, 130);
  EXPECT_EQ(results().size(), 1U);
  EXPECT_EQ(folder.names(), (std::set<std::string>{"log", "result.json"}));
}

TEST_F(RunFailure, AnErrorInTheParentKeepsFinishedCases) {
  const auto result = run(faulty_run, arguments_with({"--variant=garble-later", "--case=1,2"}));
  EXPECT_TRUE(exits_with(result, 3));
  EXPECT_TRUE(mentions(result.errors, {"CBOR", "are kept"}));
  ASSERT_EQ(results().size(), 1U);
  EXPECT_EQ(results().at(0).at("status"), "ok");
}

TEST_F(RunFailure, AKillLeavesNoWorkerAndNoFile) {
  EXPECT_EQ(signal_while_hanging(SIGKILL).signal, SIGKILL);
  EXPECT_EQ(folder.names(), std::set<std::string>{"log"});
}

}  // namespace
}  // namespace gpx::test
