#include "src/base/ptx_report.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "src/base/text.hpp"

namespace gpx::base {
namespace {

std::string entry_named(const std::string& name) {
  return fmt::format("\n.entry {}(.param .u64 p)\n{{\n{{\nmov.b64 {{a, b}}, c;\n}}\nret;\n}}",
                     name);
}

TEST(AssemblerReport, BuildsAFewKernelsAtATimeWithAllElseOfTheProgram) {
  std::vector<std::string> names;
  std::string ptx = ".version 8.0";
  for (int index = 0; index < 10; ++index) {
    ptx += entry_named(names.emplace_back(fmt::format("k{}", index)));
  }
  ptx += "\n.metadata_section {\n.metadata 0 { \"k0\" }\n}";
  names.erase(names.begin());
  ptx += "\n.func helper() { ret; }";

  std::vector<std::string> built;
  const auto report = assembler_report(ptx + '\0', names, [&](const std::string& part) {
    built.push_back(part);
    return std::to_string(built.size());
  });
  EXPECT_EQ(report, "1\n2\n");
  EXPECT_EQ(before(built.at(1), "\n// "),
            ".version 8.0" + entry_named("k9") + "\n.func helper() { ret; }");
  EXPECT_TRUE(built.at(0).starts_with(".version 8.0" + entry_named("k1") + entry_named("k2")));
}

}  // namespace
}  // namespace gpx::base
