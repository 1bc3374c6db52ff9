#include <gtest/gtest.h>

#include <random>

#include <gpx/error.hpp>

#include "tests/fuzz/parsers.hpp"

namespace gpx::test {
namespace {

std::string mutated(std::string text, std::mt19937& random) {
  static const std::vector<std::string> pieces{
      "",  "0",   "9", "-",     ",",  ":",    "x",    " ",        "\n",   "\"",
      "[", "nan", "G", "1e999", "\\", "\xff", "null", "<script>", {'\0'}, "18446744073709551616"};
  for (auto edits = 1 + (random() % 3); edits != 0; --edits) {
    const auto at = random() % (text.size() + 1);
    const auto piece = random() % 4 == 0 ? text.substr(random() % (text.size() + 1), random() % 9)
                                         : pieces[random() % pieces.size()];
    text.replace(at, random() % 2 == 0 ? piece.size() : random() % 3, piece);
  }
  return text;
}

class Parsers : public ::testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Each, Parsers, ::testing::Range<std::size_t>(0, parsers().size()),
                         [](const auto& index) { return parsers()[index.param].name; });

TEST_P(Parsers, KeepTheirPropertiesOrRefuseInOneLine) {
  const auto& parser = parsers()[GetParam()];
  std::mt19937 random{1};
  int taken = 0;
  int refused = 0;
  for (const auto& seed : parser.seeds) {
    ASSERT_NO_THROW(parser.check(seed)) << seed;
    for (int round = 0; round < 1000; ++round) {
      const auto input = mutated(seed, random);
      try {
        parser.check(input);
        ++taken;
      } catch (const InvalidArgument& error) {
        ++refused;
        ASSERT_EQ(std::string_view{error.what()}.find('\n'), std::string_view::npos) << input;
      } catch (const std::exception& error) {
        FAIL() << error.what() << ": " << input;
      }
    }
  }
  EXPECT_GT(taken, 0);
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace gpx::test
