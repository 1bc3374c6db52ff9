#include "tests/app/app_run.hpp"

#include <stdexcept>

#include "src/base/text.hpp"

namespace gpx::test {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words both_arms() {
  const auto backends = base::environment_variable("GPX_TEST_APP_BACKENDS");
  return backends ? Words{"--backend", *backends}
                  : first_arm() + Words{"--variant", "default,driver"};
}

Words first_arm() {
  return {"--backend", "opencl"};
}

bool has_gpu_arms() {
  return base::environment_variable("GPX_TEST_APP_BACKENDS").has_value();
}

Words subject_doing(const Words& steps) {
  return Words{"--", in_tree("libexec/gpx-tests/gpx-app-subject")} + steps;
}

AppRun::AppRun(const Words& options, const Words& environment)
    : base::ProcessOutput{
          run("bin/gpx-run", Words{"--quick", "--format", "json", "app"} + options, environment)},
      results(output.empty() ? Json::array() : Json::parse(output).at("results")) {}

const Json& AppRun::result(const std::string& kernel, std::size_t arm) const {
  for (const auto& candidate : results) {
    if (candidate.at("case").value("kernel", "") == kernel && arm-- == 0) {
      return candidate;
    }
  }
  throw std::runtime_error{"there is no such result of " + base::quote(kernel) + ":\n" + errors};
}

std::string AppRun::reason(const std::string& kernel, std::size_t arm) const {
  return result(kernel, arm).value("reason", "");
}

std::string AppRun::warnings(const std::string& kernel, std::size_t arm) const {
  return base::join(result(kernel, arm).value("warnings", Words{}), "\n");
}

::testing::AssertionResult AppRun::agrees(const std::string& kernel) const {
  for (const std::size_t arm : {0U, 1U}) {
    if (standing_of(result(kernel, arm)) != "ok" || !warnings(kernel, arm).empty()) {
      return ::testing::AssertionFailure()
             << kernel << " is " << standing_of(result(kernel, arm)) << " on arm " << arm << ": "
             << reason(kernel, arm) << warnings(kernel, arm);
    }
  }
  return ::testing::AssertionSuccess();
}

std::string standing_of(const Json& result) {
  const std::string status = result.at("status");
  return status == "ok" && result.at("verified") == false ? "unverified" : status;
}

}  // namespace gpx::test
