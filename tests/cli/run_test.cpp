#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class Run : public ::testing::TestWithParam<Target> {
 protected:
  static base::ProcessOutput sha256(Words arguments, const std::string& input = {}) {
    arguments.insert(arguments.end(), {"sha256", "--device", GetParam().selector, "--language",
                                       std::string{to_string(GetParam().language)}});
    auto result = run("bin/gpx-run", arguments, {}, input);
    EXPECT_TRUE(exits_with(result, 0));
    return result;
  }

  Folder folder;
};
GPX_ON_EVERY_TARGET(Run);

TEST_P(Run, WritesAResultFileWithIntervalsAndAComparison) {
  const auto printed = sha256({"--variant", "plain,tuned", "--messages", "300", "--message-size",
                               "1KiB", "--output", folder / "result.json"});
  EXPECT_EQ(printed.output, "");
  const auto file = json::parse(folder.read("result.json"));
  EXPECT_EQ(file.at("schema"), 1);
  EXPECT_NE(file.at("environment").at("host"), "");
  ASSERT_EQ(file.at("results").size(), 2U);

  const auto& result = file["results"][1];
  EXPECT_EQ(result.at("workload"), "sha256");
  EXPECT_EQ(result.at("workload_version"), 1);
  EXPECT_EQ(result.at("case"), (json{{"message_size", 1024}, {"messages", 300}}));
  EXPECT_TRUE(GetParam().selector.starts_with(result.at("backend").get<std::string>()));
  EXPECT_EQ(result.at("language"), to_string(GetParam().language));
  EXPECT_EQ(result.at("variant"), "tuned");
  EXPECT_NE(result.at("device").at("name"), "");
  EXPECT_NE(result.at("id"), file["results"][0].at("id"));
  EXPECT_EQ(result.at("status"), "ok");
  EXPECT_EQ(result.at("verified"), true);
  EXPECT_EQ(result.at("counters"), json::object());
  for (const auto* key : {"metric", "device_metric", "reference"}) {
    const auto& metric = result.at(key);
    EXPECT_EQ(metric.at("unit"), "GB/s");
    EXPECT_EQ(metric.at("better"), "higher");
    EXPECT_EQ(metric.at("blocks").size(), 6U);
    EXPECT_TRUE(0 < metric.at("low") && metric.at("low") <= metric.at("median") &&
                metric.at("median") <= metric.at("high"))
        << metric;
  }

  const auto& comparison = file.at("comparisons").at(0);
  EXPECT_EQ(comparison.at("baseline"), 0);
  EXPECT_EQ(comparison.at("candidate"), 1);
  EXPECT_LE(comparison.at("low"), comparison.at("speedup"));
  EXPECT_TRUE(comparison.at("verdict").is_string());
}

TEST_P(Run, QuickGivesNoIntervalAndNoVerdict) {
  const auto file = json::parse(sha256({"--quick", "--format=json", "--same-input", "--messages=5",
                                        "--message-size=1,64", "--variant=tuned,tuned"})
                                    .output);
  ASSERT_EQ(file.at("results").size(), 4U);
  EXPECT_EQ(file["results"][2].at("case"),
            (json{{"message_size", 64}, {"messages", 5}, {"same_input", true}}));
  EXPECT_TRUE(file["results"][0].at("metric").at("low").is_null());
  EXPECT_EQ(file.at("comparisons").at(1).at("baseline"), 2);
  EXPECT_TRUE(file["comparisons"][1].at("verdict").is_null());
}

TEST_P(Run, HashesAFileAndAPipeAlike) {
  const std::string digests =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n"
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n"
      "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb\n";
  const auto table = sha256({"--quick", "--message-size", "3", "--input",
                             folder.write("my data", "abcabca"), "--digests", folder / "a b.txt"});
  EXPECT_EQ(folder.read("a b.txt"), digests);
  EXPECT_TRUE(mentions(table.output, {"messages=3", "GB/s", "unavailable", "CPU: OpenSSL"}));

  const auto piped = run_command(
      {"sh", "-c", "printf abcabca | \"$@\"", "sh", in_tree("bin/gpx-run"), "sha256", "--device",
       GetParam().selector, "--quick", "--variant", "plain,tuned", "--message-size", "3", "--input",
       "-", "--digests", "-", "--output", folder / "result.csv"});
  EXPECT_TRUE(exits_with(piped, 0));
  EXPECT_EQ(piped.output, digests);
  EXPECT_EQ(std::ranges::count(folder.read("result.csv"), '\n'), 3);
  EXPECT_TRUE(folder.read("result.csv").starts_with("id,workload,"));
}

}  // namespace
}  // namespace gpx::test
