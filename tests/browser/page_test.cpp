#include <nlohmann/json.hpp>
#include <unistd.h>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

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

TEST(ReportPage, IsLegibleInALightAndADarkBrowser) {
  const Folder folder;
  const std::string sample = TESTS "/samples/result-schema-1.json";
  auto later = json::parse(base::read_file(sample));
  later["environment"]["host"] = "<img src=x> & \"co\"";
  folder.write("probe.html", base::read_file(TESTS "/browser/probe.html"));
  ASSERT_TRUE(exits_with(run("bin/gpx-report", {sample, folder.write("later.json", later.dump()),
                                                "--html", folder / "page.html"}),
                         0));

  for (const bool is_dark : {false, true}) {
    const auto facts = facts_in_chromium(folder, is_dark);
    SCOPED_TRACE(facts.dump());
    EXPECT_EQ(facts.at("is_dark"), is_dark);
    EXPECT_GE(facts.at("least_contrast"), 4.5);
    EXPECT_EQ(facts.at("scrolls_sideways"), false);
    EXPECT_EQ(facts.at("charts"), 3);
    EXPECT_EQ(facts.at("clipped_labels"), 0);
    EXPECT_EQ(facts.at("loads_or_runs"), 0);
    EXPECT_EQ(facts.at("shows_the_name"), true);
  }
}

}  // namespace
}  // namespace gpx::test
