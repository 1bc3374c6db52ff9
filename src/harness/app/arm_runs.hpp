#pragma once

#include <vector>

#include "src/harness/app/profile.hpp"
#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// All that one arm's runs of a program gave.
struct ArmRuns {
  Arm arm;
  cli::Outcome outcome = cli::Outcome::ok;
  std::string reason{};
  Profile checked{};  ///< The run of `--check`.
  Profile warming{};
  std::vector<Profile> blocks{};
  Profile failed{};  ///< The run that ended the arm.

  [[nodiscard]] bool is_running() const { return outcome == cli::Outcome::ok; }
  [[nodiscard]] bool is_watched() const { return arm.variant != "unwatched"; }
};

/// Adds one case for the whole program, and one for each kernel, by the time that it gains or
/// loses. `model` has what all the results share. Every running arm has as many blocks.
void add_app_results(const Result& model, const std::vector<ArmRuns>& arms, Report& report);

}  // namespace gpx::bench
