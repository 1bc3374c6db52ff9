#include <random>

#include "tests/support/expect_error.hpp"
#include "workloads/kernel/extents.hpp"
#include "workloads/kernel/source/scan.hpp"

namespace gpx::workloads::kernel {
namespace {

const Names macros{
    {"N", "4K"}, {"HALF", "N / 2"}, {"ZERO", "0u"}, {"LOOP", "LOOP + 1"}, {"WIDTHx", "3"}};

TEST(Expression, HasThePrecedenceOfC) {
  std::mt19937 random{7};
  for (int trial = 0; trial < 200; ++trial) {
    const auto a = static_cast<int>(random() % 41) - 20;
    const auto b = static_cast<int>(random() % 9) + 1;
    const auto c = static_cast<int>(random() % 5);
    const Names names{{"a", std::to_string(a)}, {"b", std::to_string(b)}, {"c", std::to_string(c)}};
    for (const auto& [text, value] :
         {std::pair{"a - b - c * a / b % 3", a - b - (c * a / b % 3)},
          {"b + 1 << c >> 1 & 6 | c ^ 1", ((((b + 1) << c) >> 1) & 6) | (c ^ 1)},
          {"a < b == c >= 2 || !c && -a > 0",
           static_cast<int>((a < b) == (c >= 2) || (c == 0 && a < 0))},
          {"c ? a : b != 1 ? 5 : 6",
           std::array{std::array{6, 5}.at(static_cast<std::size_t>(b != 1)), a}.at(
               static_cast<std::size_t>(c != 0))}}) {
      EXPECT_EQ(evaluate(text, names, "it").value, value) << text;
    }
  }
}

TEST(Expression, TakesMacrosSuffixesAndFunctions) {
  for (const auto& [text, value] : {std::pair{"HALF * 2", 4096},
                                    {"(+70 + 63) & ~63", 128},
                                    {"0x10 + 1kB", 1016},
                                    {"round_up(1000, 64) - ceil_div(7, 2)", 1020},
                                    {"max(min(1, 2), -3)", 1},
                                    {"ZERO != 0 && N / ZERO", 0}}) {
    EXPECT_EQ(evaluate(text, macros, "it").value, value) << text;
  }
}

TEST(Expression, NamesWhatIsWrong) {
  for (const auto& [text, cause] : {std::pair{"M + 1", "'M'"},
                                    {"010 + 1", "octal"},
                                    {"N +", "at its end"},
                                    {"(N", "')'"},
                                    {"N 2", "an operator"},
                                    {"pow(2, 3)", "'pow'"},
                                    {"N % ZERO", "divides by zero"},
                                    {"1 << 63", "overflows"},
                                    {"LOOP", "uses itself"}}) {
    GPX_EXPECT_REFUSED(evaluate(text, macros, "--where"), "--where", cause);
  }
  EXPECT_THROW(evaluate_size("N / 8K", macros, "it"), NoValue);
}

TEST(Extents, AreSeparatedByCommasOrAnX) {
  using Extents = std::vector<std::uint64_t>;
  EXPECT_EQ(parse_extents("8x2Kx1", "it", macros), (Extents{8, 2048, 1}));
  EXPECT_EQ(parse_extents("min(N, 2),WIDTHx", "it", macros), (Extents{2, 3}));
  GPX_EXPECT_REFUSED(parse_extents("1,000,000", "it", macros), "write 1000000");
}

TEST(Scan, AnOutputIsWriteOnlyWhenNothingCanReadIt) {
  const auto writes_only = [](const std::string& body, const std::string& before = "") {
    return only_writes(before + "\nkernel void k(global float* y) {" + body + "}", "k", "y");
  };
  for (const auto* body :
       {"y[x[0]] = 1; /* y */", "*y = 1;", "y[0].x = y[1] = 2;", "write_imagef(y, at, color);"}) {
    EXPECT_TRUE(writes_only(body)) << body;
  }
  for (const auto* body :
       {"y[0] += 1;", "y[0] = y[1];", "if (y[0] == 1) {}", "y[y[0]] = 1;", "f(y);", "y[0] <<= 1;",
        "p = y;", "*y[0] = 1;", "y[0]++;", "HIDDEN", "y[0] = 1;\n#include \"more.h\"\n"}) {
    EXPECT_FALSE(writes_only(body)) << body;
  }
  EXPECT_FALSE(writes_only("y[0] = OLD;", "#define OLD \\\n y[0]"));
}

}  // namespace
}  // namespace gpx::workloads::kernel
