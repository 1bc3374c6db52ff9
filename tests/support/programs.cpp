#include "tests/support/programs.hpp"

#include <algorithm>
#include <filesystem>

#include "src/base/text.hpp"

namespace gpx::test {
namespace {

/// Read before `main`: Khronos' loader cuts the variable at its first colon, in place.
const auto icd_filenames = base::environment_variable("OCL_ICD_FILENAMES");

}  // namespace

std::string in_tree(const std::string& path) {
  return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../.." / path)
      .lexically_normal();
}

base::ProcessOutput run_command(const Words& command, Words environment, const std::string& input) {
  const std::string key = "OCL_ICD_FILENAMES=";
  if (icd_filenames && std::ranges::count(environment, key) == 0) {
    environment.push_back(key + *icd_filenames);
  }
  return base::run_process({.command = command, .environment = environment}, input);
}

base::ProcessOutput run(const std::string& program, Words arguments, const Words& environment,
                        const std::string& input) {
  arguments.insert(arguments.begin(), in_tree(program));
  return run_command(arguments, environment, input);
}

::testing::AssertionResult exits_with(const base::ProcessOutput& result, int status) {
  if (result.status.signal == 0 && result.status.code == status) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "it " << result.status.describe() << ":\n"
                                       << result.errors << result.output;
}

::testing::AssertionResult fails_in_one_line(const base::ProcessOutput& result, int status,
                                             Phrases phrases) {
  if (!result.output.empty() || std::ranges::count(result.errors, '\n') != 1) {
    return ::testing::AssertionFailure() << "not one line of errors:\n"
                                         << result.errors << result.output;
  }
  const auto exit = exits_with(result, status);
  return exit ? mentions(result.errors, phrases) : exit;
}

}  // namespace gpx::test
