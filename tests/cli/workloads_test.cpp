#include <nlohmann/json.hpp>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

class RunWorkload : public ::testing::TestWithParam<Target> {
 protected:
  static base::ProcessOutput attempt(Words arguments) {
    arguments.insert(arguments.end(), {"--quick", "--format=json", "--device", GetParam().selector,
                                       "--language", std::string{to_string(GetParam().language)}});
    return run("bin/gpx-run", arguments);
  }

  static json verified(const Words& arguments) {
    const auto output = attempt(arguments);
    EXPECT_TRUE(exits_with(output, 0));
    auto results = json::parse(output.output).at("results");
    for (const auto& result : results) {
      EXPECT_EQ(result.at("verified"), true) << result.at("id");
    }
    return results;
  }

  Folder folder;
};
GPX_ON_EVERY_TARGET(RunWorkload);

TEST_P(RunWorkload, CryptGivesTheSchemesPublishedExample) {
  verified({"sha256crypt", "--variant=plain", "--rounds=10000", "--salt=saltstringsaltstring",
            "--input", folder.write("my list", "\xef\xbb\xbfHello world!\r\nHello world!"),
            "--hashes", folder / "hashes"});
  const std::string line =
      "$5$rounds=10000$saltstringsaltst$3xv.VbSHBb41AL9AvLeujZkZRBAwqFMz2.opqey6IcA\n";
  EXPECT_EQ(folder.read("hashes"), line + line);
}

TEST_P(RunWorkload, CryptTakesEveryLengthInOneFile) {
  std::string lines;
  for (std::size_t length = 0; length <= 256; ++length) {
    lines += std::string(length / 2, static_cast<char>('!' + (length % 90))) +
             std::string((length + 1) / 2, '\xe9') + '\n';
  }
  const auto results = verified(
      {"sha256crypt", "--rounds=1000", "--salt=abc", "--input", folder.write("list", lines)});
  EXPECT_TRUE(mentions(results.at(0).at("checked_against"), {"libxcrypt", "all 257"}));
}

TEST_P(RunWorkload, CryptsTunedKernelTakesOtherLengthsAndSaysWhenItSamples) {
  const auto results =
      verified({"sha256crypt", "--rounds=1001", "--salt=x", "--length=0,45", "--passwords=600"});
  EXPECT_TRUE(mentions(results.at(1).at("checked_against"), {"a seeded sample of 512 of the 600"}));
}

TEST_P(RunWorkload, BuildTimesALoadFromTheCache) {
  EXPECT_EQ(verified({"build", "--cache=warm"}).at(0).at("metric").at("better"), "lower");
}

TEST_P(RunWorkload, QueueHintsSayWhichWereApplied) {
  const auto results = verified({"queue-hints", "--busy-steps=1000"});
  ASSERT_EQ(results.size(), 17U);
  const bool has_priorities = results[0].at("device").at("has_priority_hints");
  EXPECT_EQ(results[0].at("details").at("applied_hints") != "none", has_priorities);
}

TEST_P(RunWorkload, CountersAreRealOrUnsupported) {
  const auto output = attempt({"counters", "--messages=640"});
  const auto result = json::parse(output.output).at("results").at(0);
  if (result.at("status") == "skipped") {
    EXPECT_TRUE(exits_with(output, 77));
    EXPECT_TRUE(mentions(result.at("reason"), {"counters"}));
    EXPECT_EQ(result.at("counters"), json::object());
  } else {
    EXPECT_TRUE(exits_with(output, 0));
    EXPECT_EQ(result.at("counters").at("waves").at("value"),
              640 / result.at("device").at("subgroup_size").get<int>());
  }
}

TEST(WorkloadUsage, BadInputGetsOneLine) {
  const Folder folder;
  const auto refuses = [](const Words& arguments, Phrases phrases) {
    EXPECT_TRUE(fails_in_one_line(run("bin/gpx-run", arguments), 2, phrases));
  };
  refuses({"sha256crypt", "--length=257"}, {"from 0 to 256"});
  refuses({"sha256crypt", "--rounds=999"}, {"from 1000"});
  refuses({"sha256crypt", "--salt=a$b"}, {"--salt", "printable"});
  refuses({"sha256crypt", "--input", folder.write("long", "a\n" + std::string(257, 'b'))},
          {"line 2", "257 bytes"});
  refuses({"sha256crypt", "--input", folder.write("wide", {"a\0b\0", 4})}, {"line 1", "UTF-8"});
  refuses({"image-fill", "--pixel-format=rgb"}, {"rgb", "uint8"});
  refuses({"image-fill", "--size=8", "--region=4,4,5,1"}, {"outside the image"});
  refuses({"image-fill", "--size=10000000"}, {"--size"});
  refuses({"transfer", "--direction=up"}, {"up", "to-device"});
  refuses({"bandwidth", "--size=17"}, {"multiple of 16"});
}

}  // namespace
}  // namespace gpx::test
