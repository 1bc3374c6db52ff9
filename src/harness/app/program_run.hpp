#pragma once

#include <chrono>

#include "src/harness/app/profile.hpp"
#include "src/harness/app/workload.hpp"
#include "src/harness/measure/arms.hpp"
#include "src/trace/format/settings.hpp"

namespace gpx::bench {

/// How a program is to see one arm's device, and nothing else.
struct ArmView {
  ArmView(const Arm& arm, const BackendQuery& query);

  trace::Settings settings;
  std::vector<std::string> environment;
};

struct ProgramRun {
  Profile profile;
  cli::Outcome outcome = cli::Outcome::ok;
  std::string reason{};
  /// The end of its standard output and error.
  std::string output{};
};

/// Runs the program once. Its trace replaces what `view.settings.folder` held. Throws Interrupted.
ProgramRun run_program(const AppOptions& options, const ArmView& view,
                       std::chrono::duration<double> timeout);

}  // namespace gpx::bench
