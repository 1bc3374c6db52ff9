#include "src/base/text.hpp"

#include "src/cli/table.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::base {
namespace {

TEST(Sizes, TakeSuffixes) {
  const std::vector<std::pair<const char*, std::uint64_t>> sizes{
      {"1", 1},           {"010", 10},          {"64B", 64},
      {"4KiB", 4096},     {"4 kib", 4096},      {"4k", 4096},
      {"3MB", 3'000'000}, {"2GiB", 2ULL << 30}, {"18446744073709551615", ~0ULL}};
  for (const auto& [text, size] : sizes) {
    EXPECT_EQ(parse_size(text, "--n"), size) << text;
  }
}

TEST(Sizes, RefuseAllElse) {
  for (const auto* text :
       {"", "0", "0KiB", "-1", "+1", "1.5", "1e3", "KiB", "4XB", "4KiBs", "0x10"}) {
    GPX_EXPECT_REFUSED(parse_size(text, "--n"), "--n", "from 1 up") << text;
  }
  for (const auto* text : {"18446744073709551616", "16777216TiB"}) {
    GPX_EXPECT_REFUSED(parse_size(text, "--n"), text, "overflows");
  }
}

TEST(Sizes, AreShownInBinaryUnits) {
  EXPECT_EQ(format_bytes(1023), "1023 B");
  EXPECT_EQ(format_bytes(1536), "1.5 KiB");
  EXPECT_EQ(format_bytes(~0ULL), "16 EiB");
}

TEST(Tables, KeepTextAsText) {
  const cli::Table table{{"name", "n"}, {"=1+1", "2"}, {"a,\"b\"|<i>\n", "10.5"}};
  EXPECT_EQ(cli::to_csv(table), "name,n\n'=1+1,2\n\"a,\"\"b\"\"|<i>\n\",10.5\n");
  EXPECT_EQ(cli::to_markdown(table),
            "| name | n |\n|---|---|\n| =1+1 | 2 |\n| a,\"b\"\\|\\<i\\>  | 10.5 |\n");
  EXPECT_EQ(cli::to_aligned_text(table),
            "name           n\n=1+1           2\na,\"b\"|<i>   10.5\n");
}

}  // namespace
}  // namespace gpx::base
