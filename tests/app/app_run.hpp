#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {

using Json = nlohmann::json;

Words operator+(Words first, const Words& second);

/// The options for the runtime itself and for gpx's driver: on `$GPX_TEST_APP_BACKENDS` if that is
/// set, or else both on OpenCL.
Words both_arms();
Words first_arm();
bool has_gpu_arms();

/// "--", the subject and its steps.
Words subject_doing(const Words& steps);

/// One `gpx-run --quick app`, with its results.
struct AppRun : base::ProcessOutput {
  explicit AppRun(const Words& options, const Words& environment = {});

  /// An empty name is the whole program's. Throws if there is no such result.
  [[nodiscard]] const Json& result(const std::string& kernel, std::size_t arm = 0) const;
  [[nodiscard]] std::string reason(const std::string& kernel, std::size_t arm = 0) const;
  [[nodiscard]] std::string warnings(const std::string& kernel, std::size_t arm = 0) const;
  /// Whether it is ok and verified on both arms, with no warning.
  [[nodiscard]] ::testing::AssertionResult agrees(const std::string& kernel) const;

  Json results;
};

/// "failed", "skipped", "unverified" or "ok"
std::string standing_of(const Json& result);

}  // namespace gpx::test
