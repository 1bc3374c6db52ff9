#include <nlohmann/json.hpp>
#include <unistd.h>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/cli/report/contest_files.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

json facts_in_chromium(const Folder& folder, bool is_dark) {
  Words command{CHROMIUM,
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + folder / "profile",
                std::string{"--blink-settings=preferredColorScheme="} + (is_dark ? "0" : "1"),
                "--dump-dom",
                "file://" + folder / "probe.html"};
  if (geteuid() == 0) {
    command.emplace_back("--no-sandbox");
  }
  const auto dom = run_command(command).output;
  return json::parse(base::before(base::after(dom, "<pre id=\"facts\">"), "</pre>"));
}

void expect_legible(const Folder& folder, Words files, int charts) {
  auto named = json::parse(base::read_file(files.back()));
  named["environment"]["host"] = "<img src=x> & \"co\"";
  files.back() = folder.write("named.json", named.dump());
  folder.write("probe.html", base::read_file(TESTS "/browser/probe.html"));
  files.insert(files.end(), {"--html", folder / "page.html"});
  ASSERT_TRUE(exits_with(run("bin/gpx-report", files), 0));

  for (const bool is_dark : {false, true}) {
    const auto facts = facts_in_chromium(folder, is_dark);
    SCOPED_TRACE(facts.dump());
    EXPECT_EQ(facts.at("is_dark"), is_dark);
    EXPECT_GE(facts.at("least_contrast"), 4.5);
    EXPECT_EQ(facts.at("scrolls_sideways"), false);
    EXPECT_EQ(facts.at("charts"), charts);
    EXPECT_EQ(facts.at("clipped_labels"), 0);
    EXPECT_EQ(facts.at("loads_or_runs"), 0);
    EXPECT_EQ(facts.at("shows_the_name"), true);
  }
}

TEST(ReportPage, OfTwoRunsIsLegibleInALightAndADarkBrowser) {
  const std::string sample = TESTS "/samples/result-schema-1.json";
  expect_legible(Folder{}, {sample, sample}, 5);
}

TEST(ReportPage, OfMergedWorkIsToo) {
  const Folder folder;
  const auto work = contest_file(
      {{"a_kernel_with_a_name_far_too_long_for_the_label_of_a_chart", 30}, {"scan", 0.1}});
  expect_legible(folder,
                 {"--merge", folder.write("work.json", work.dump()),
                  folder.write("sweep.json", sweep_file({1, 2}).dump()),
                  folder.write("program.json", program_file(2, {{"blur", 3}}).dump())},
                 9);
}

}  // namespace
}  // namespace gpx::test
