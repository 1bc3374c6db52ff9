// A standard stream or an output file that fails costs nothing else.
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <array>
#include <future>

#include "src/base/text.hpp"
#include "tests/support/faulty_run.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

/// Runs a program in `folder` with a shell's redirections. Descriptor 9 is a pipe with no reader.
base::ProcessOutput run_redirected(const Folder& folder, const std::string& program,
                                   const std::string& arguments) {
  return run_command({"env", "--default-signal", "bash", "-c",
                      R"(cd "$1"; exec 9> >(:); wait $!; exec "$2" )" + arguments, "bash",
                      folder.path(), in_tree(program)});
}

base::ProcessOutput run_printing(const Folder& folder, const std::string& arguments) {
  return run_redirected(folder, faulty_run, "faulty --quick --variant=print " + arguments);
}

bool holds_a_right_result(const std::string& text) {
  return nlohmann::json::parse(text).at("results").at(0).at("status") == "ok";
}

/// Expects that the results went to a file that the errors name.
void expect_rescue(const Folder& folder, const base::ProcessOutput& result) {
  EXPECT_TRUE(exits_with(result, 2));
  ASSERT_TRUE(mentions(result.errors, {"cannot write", "went to './gpx-results-"}));
  const std::string name{base::before(base::after(result.errors, "went to './"), "'")};
  EXPECT_TRUE(holds_a_right_result(folder.read(name)));
}

TEST(Streams, OneThatTheResultsDoNotUseMayFail) {
  for (const std::string streams :
       {"<&-", ">&-", "2>&-", "<&- >&- 2>&-", ">&9 2>&9", ">/dev/full 2>/dev/full"}) {
    SCOPED_TRACE(streams);
    const Folder folder;
    ASSERT_TRUE(exits_with(run_printing(folder, "--output r.json --save saved " + streams), 0));
    EXPECT_TRUE(holds_a_right_result(folder.read("r.json")));
    EXPECT_EQ(folder.read("saved"), "saved");
  }
}

TEST(Streams, ResultsThatStandardOutputRefusesGoToAFile) {
  for (const std::string streams : {">&-", ">&9", ">/dev/full", "--output /dev/full >/dev/null"}) {
    SCOPED_TRACE(streams);
    const Folder folder;
    expect_rescue(folder, run_printing(folder, "--save saved " + streams));
    EXPECT_EQ(folder.read("saved"), "saved");
  }
}

TEST(Streams, RescuedResultsStayOutOfASavedFile) {
  const Folder folder;
  const auto result = run_printing(folder, "--output /dev/full --save -");
  expect_rescue(folder, result);
  EXPECT_EQ(result.output, "saved");
}

TEST(Streams, AFailingOutputDoesNotCostASave) {
  const Folder folder;
  const auto result = run_printing(folder, "--format json --output /dev/full --save saved");
  EXPECT_TRUE(exits_with(result, 2));
  EXPECT_TRUE(holds_a_right_result(result.output));
  EXPECT_EQ(folder.read("saved"), "saved");
}

TEST(Streams, AFailingSaveCostsNoOtherFile) {
  for (const std::string saves :
       {"--save /dev/full --save-too saved", "--save saved --save-too /dev/full",
        "--save - --save-too saved >&9"}) {
    SCOPED_TRACE(saves);
    const Folder folder;
    const auto result = run_printing(folder, "--output r.json " + saves);
    EXPECT_TRUE(exits_with(result, 2));
    EXPECT_TRUE(mentions(result.errors, {"cannot write"}));
    EXPECT_TRUE(holds_a_right_result(folder.read("r.json")));
    EXPECT_EQ(folder.read("saved"), "saved");
  }
}

TEST(Streams, AClosedOneThatIsNamedAsAFileIsRefused) {
  const Folder folder;
  EXPECT_TRUE(fails_in_one_line(run_printing(folder, "--output r.json --save - >&-"), 2,
                                {"standard output", "closed"}));
  EXPECT_TRUE(fails_in_one_line(run_redirected(folder, "bin/gpx-run", "sha256 --input - <&-"), 2,
                                {"cannot read standard input"}));
}

TEST(Streams, EveryProgramReportsAFailedStandardOutput) {
  const Folder folder;
  for (const std::string program : {"gpx-run", "gpx-info", "gpx-cc", "gpx-report"}) {
    for (const std::string stream : {">&-", ">&9", ">/dev/full"}) {
      EXPECT_TRUE(fails_in_one_line(run_redirected(folder, "bin/" + program, "--help " + stream), 2,
                                    {"cannot write standard output"}))
          << program << stream;
    }
  }
}

TEST(Streams, AFailedStandardOutputDoesNotCostABundle) {
  const Folder folder;
  folder.write("k.cl", "kernel void k(global int* y) { y[0] = 1; }");
  EXPECT_TRUE(
      exits_with(run_redirected(folder, "bin/gpx-cc", "k.cl --target opencl -o k.gpx >&9"), 2));
  EXPECT_TRUE(folder.names().contains("k.gpx"));
}

TEST(Streams, AChildAnswersItsParentWithoutThem) {
  const Folder folder;
  const auto result = run_redirected(folder, "bin/gpx-info", "<&- 2>&-");
  EXPECT_TRUE(exits_with(result, 0));
  EXPECT_EQ(result.output, run("bin/gpx-info", {}).output);
}

TEST(Streams, ANonBlockingPipeIsWaitedFor) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC), 0);
  const base::Descriptor input{ends[0], "a pipe"};
  const std::string sent(1 << 20, 'x');
  auto writer =
      std::async(std::launch::async, [&] { base::Descriptor{ends[1], "a pipe"}.write(sent); });
  std::array<char, 4096> piece{};
  std::size_t received = 0;
  while (const auto count = input.read_some(piece)) {
    received += count;
  }
  writer.get();
  EXPECT_EQ(received, sent.size());
}

}  // namespace
}  // namespace gpx::test
