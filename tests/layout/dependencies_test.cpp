#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <regex>
#include <string>
#include <vector>

namespace gpx::test {
namespace {

namespace fs = std::filesystem;
using Prefixes = std::vector<std::string>;

/// A part of the tree, and what it may include beside its own files and the installed headers.
struct Part {
  std::string folder;
  Prefixes may_use;
};

/// A file belongs to the first part whose folder holds it.
const std::vector<Part> parts{
    {"include/", {}},
    {"src/base/", {}},
    {"src/hal/", {"src/base/"}},
    {"src/code/", {"src/base/", "src/hal/"}},
    {"src/compiler/", {"src/base/", "src/hal/", "src/code/"}},
    {"src/runtime/", {"src/base/", "src/hal/", "src/code/", "kernels/"}},
    {"backends/opencl/", {"src/base/", "src/hal/", "src/code/", "src/compiler/"}},
    {"backends/hip/", {"src/base/", "src/hal/", "src/code/", "src/compiler/"}},
    {"src/icd/", {"src/base/"}},
    {"src/trace/hooks/", {"src/base/", "src/trace/"}},
    {"src/trace/", {"src/base/"}},
    {"src/cli/", {"src/base/"}},
    {"src/inspect/", {"src/base/", "src/hal/", "src/code/", "src/cli/"}},
    {"src/harness/results/", {"src/base/", "src/cli/", "src/inspect/"}},
    {"src/harness/worker/",
     {"src/base/", "src/cli/", "src/inspect/", "src/harness/results/", "src/code/", "kernels/"}},
    {"src/harness/request/",
     {"src/base/", "src/cli/", "src/inspect/", "src/harness/results/", "src/harness/worker/"}},
    {"src/harness/measure/",
     {"src/base/", "src/cli/", "src/harness/results/", "src/harness/worker/",
      "src/harness/request/", "src/hal/target.hpp"}},
    {"src/harness/app/",
     {"src/base/", "src/cli/", "src/inspect/", "src/harness/", "src/trace/format/", "src/code/",
      "src/hal/"}},
    {"src/harness/run.cpp", {"src/base/", "src/cli/", "src/harness/"}},
    {"src/report/", {"src/base/", "src/cli/", "src/inspect/", "src/harness/results/"}},
    {"workloads/", {"src/base/", "src/hal/type_names.hpp", "kernels/"}},
    {"apps/run/", {"workloads/workloads.hpp", "src/harness/app/workload.hpp"}},
    {"apps/info/", {"src/base/", "src/cli/"}},
    {"apps/exec/", {"src/base/", "src/cli/"}},
    {"apps/cc/",
     {"src/base/", "src/cli/", "src/hal/", "src/code/", "src/compiler/", "src/inspect/"}},
    {"apps/report/", {"src/base/", "src/cli/", "src/harness/results/", "src/report/"}},
};

/// The build writes these, and they include nothing.
const Prefixes generated{"build_id.hpp", "compiler_id.hpp"};

/// Why `file` may not have `line`; empty if it may.
std::string fault_in(const std::string& file, const std::string& line) {
  const auto part = std::ranges::find_if(
      parts, [&](const Part& candidate) { return file.starts_with(candidate.folder); });
  if (part == parts.end()) {
    return "it is in no part of the table";
  }
  static const std::regex own_include{
      R"(^\s*#\s*include\s*(?:"|<(?=src/|backends/|workloads/|kernels/|apps/|tests/))([^">]+))"};
  std::smatch match;
  if (line.find("include") == std::string::npos || !std::regex_search(line, match, own_include)) {
    return "";
  }
  const auto header = fs::path{match.str(1)}.lexically_normal().string();
  const auto holds_header = [&](const std::string& prefix) { return header.starts_with(prefix); };
  const bool is_allowed = holds_header(part->folder) ||
                          std::ranges::any_of(part->may_use, holds_header) ||
                          std::ranges::any_of(generated, holds_header);
  return is_allowed ? "" : part->folder + " may not include " + header;
}

/// Why a file of the simulator may not have `line`; empty if it may. To catch gpx's mistakes it
/// must share none of gpx's code, not even the installed headers.
std::string fault_in_simulator(const std::string& file, const std::string& line) {
  static const std::regex include{
      R"(^\s*#\s*include\s*(?:"|<(?=(?:gpx|src|backends|workloads|kernels|apps|tests)/))([^">]+))"};
  std::smatch match;
  if (line.find("include") == std::string::npos || !std::regex_search(line, match, include)) {
    return "";
  }
  // Its own files name each other by relative paths.
  const auto header = (fs::path{file}.parent_path() / match.str(1)).lexically_normal();
  const bool is_own =
      header.string().starts_with("tests/simulator/") && fs::exists(SOURCE_ROOT / header);
  return is_own ? "" : "the simulator may not include " + match.str(1);
}

/// The host's C++ files in these folders, by their paths from the root.
std::vector<std::string> files_in(const Prefixes& folders) {
  std::vector<std::string> files;
  for (const auto& top : folders) {
    for (const auto& entry : fs::recursive_directory_iterator{fs::path{SOURCE_ROOT} / top}) {
      if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
        files.push_back(entry.path().lexically_relative(SOURCE_ROOT));
      }
    }
  }
  return files;
}

std::vector<std::string> product_files() {
  return files_in({"include", "src", "backends", "workloads", "apps"});
}

void expect_no_fault(const std::vector<std::string>& files, decltype(fault_in)* judge) {
  EXPECT_FALSE(files.empty());
  for (const auto& file : files) {
    std::ifstream text{fs::path{SOURCE_ROOT} / file};
    for (std::string line; std::getline(text, line);) {
      if (const auto fault = judge(file, line); !fault.empty()) {
        ADD_FAILURE() << file << ": " << fault;
        break;
      }
    }
  }
}

TEST(Layout, EachPartIncludesOnlyWhatItsRowNames) {
  expect_no_fault(product_files(), fault_in);
}

TEST(Layout, TheSimulatorIncludesNothingOfGpxs) {
  expect_no_fault(files_in({"tests/simulator"}), fault_in_simulator);

  const std::string file = "tests/simulator/driver/driver.cpp";
  for (const auto* line : {"#include <gpx/error.hpp>", R"(#include "src/base/text.hpp")",
                           R"(#include "../../support/folder.hpp")"}) {
    EXPECT_NE(fault_in_simulator(file, line), "") << line;
  }
  EXPECT_EQ(fault_in_simulator(file, R"(#include "../machine.hpp")"), "");
}

TEST(Layout, EachRowHasFiles) {
  const auto files = product_files();
  for (const auto& part : parts) {
    EXPECT_TRUE(std::ranges::any_of(files, [&](const auto& file) {
      return file.starts_with(part.folder);
    })) << part.folder;
  }
}

TEST(Layout, AForbiddenIncludeIsFoundHoweverItIsSpelled) {
  for (const auto* line : {R"(#include "src/compiler/tool.hpp")", "#include <backends/hip/api.hpp>",
                           R"( #  include "src/runtime/../compiler/tool.hpp")"}) {
    EXPECT_NE(fault_in("src/runtime/access.cpp", line), "") << line;
  }
  EXPECT_NE(fault_in("src/loose.cpp", ""), "");
  EXPECT_EQ(fault_in("src/runtime/access.cpp", R"(#include "src/hal/queue.hpp")"), "");
}

}  // namespace
}  // namespace gpx::test
