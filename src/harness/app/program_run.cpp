#include "src/harness/app/program_run.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <span>
#include <thread>

#include <gpx/error.hpp>

#include "src/base/opencl_drivers.hpp"
#include "src/base/os/countdown.hpp"
#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/harness/worker/interrupt.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t shown_output_bytes = std::size_t{16} << 10;

std::string end_of(const base::Descriptor& file) {
  const auto size = file.size();
  std::string text(std::min(size, shown_output_bytes), '\0');
  file.read_at(size - text.size(), std::as_writable_bytes(std::span{text}));
  return text;
}

/// Gives what the program started a moment to end too. Returns false if any had to be killed.
bool end_process_group(pid_t group) {
  base::Countdown countdown{std::chrono::seconds{2}};
  while (kill(-group, 0) == 0) {
    if (countdown.has_expired()) {
      kill(-group, SIGKILL);
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return true;
}

struct Ending {
  std::optional<base::ExitStatus> status;  ///< Nothing if the time ran out.
  std::int64_t wall = 0;
  bool was_suspended = false;
  bool left_processes = false;
};

/// A file that may be executed can still be no program, as a script without `#!`.
base::Process start_program(const base::ProcessOptions& options) {
  try {
    return base::Process{options};
  } catch (const RuntimeError& error) {
    throw InvalidArgument{error.what()};
  }
}

Ending run_to_end(const base::ProcessOptions& options, std::chrono::duration<double> timeout) {
  Ending ending;
  const auto start = trace::now();
  auto process = start_program(options);
  base::Countdown countdown{timeout};
  while (!ending.status && !countdown.has_expired()) {
    throw_if_interrupted();
    ending.status = process.wait_for(base::Countdown::max_sleep);
  }
  ending.wall = trace::now() - start;
  ending.was_suspended = countdown.was_suspended();
  ending.left_processes = ending.status && !end_process_group(process.id());
  throw_if_interrupted();
  return ending;
}

void judge_run(const AppOptions& options, const Ending& ending, bool is_watched,
               std::chrono::duration<double> timeout, ProgramRun& run) {
  const auto fail = [&](cli::Outcome outcome, const std::string& what) {
    run.outcome = outcome;
    run.reason = fmt::format("{} {}", base::quote(options.command.front()), what);
    for (const auto& problem : run.profile.problems) {
      run.reason += "; " + problem;
    }
  };
  if (!ending.status) {
    fail(cli::Outcome::runtime_failure,
         fmt::format("did not end within {} s, so it was killed; see --timeout", timeout.count()));
  } else if (ending.status->signal != 0 || ending.status->code != options.expected_status) {
    const bool may_want_input = ending.status->signal == 0 && !options.input;
    fail(cli::Outcome::runtime_failure,
         ending.status->describe() +
             (may_want_input ? " (its standard input was empty; see --stdin and --status)" : ""));
  } else if (run.profile.processes == 0) {
    fail(cli::Outcome::nothing_ran, "made no OpenCL call");
  } else if (is_watched && run.profile.kernels.empty()) {
    fail(cli::Outcome::nothing_ran, run.profile.problems.empty()
                                        ? "launched no kernel; it may have refused the device"
                                        : "was not seen to launch a kernel");
  }
}

}  // namespace

ArmView::ArmView(const Arm& arm, const BackendQuery& query) {
  const auto hooks = base::plugin_directory() / "gpx-hooks.so";
  if (!std::filesystem::exists(hooks)) {
    throw Unsupported{
        fmt::format("app needs {}, which scripts/build makes if the headers of "
                    "OpenCL 3.0 are installed",
                    base::quote(hooks.string()))};
  }
  environment = base::environment_for_only(hooks);
  environment.push_back("GPX_OPENCL_VENDORS=" + base::opencl_vendors());
  const auto& device = *arm.device;
  if (arm.backend != "opencl" || arm.variant == "driver") {
    settings = {.drivers = {base::own_opencl_driver().string()}, .platform_name = "gpx"};
    environment.push_back("GPX_ICD_DEVICES=" + base::selector_of(device));
    return;
  }
  // A program that uses gpx's library must find the hooks too.
  environment.back() = "GPX_OPENCL_VENDORS=";
  const auto is_earlier_on_platform = [&](const DeviceInfo& other) {
    return other.index < device.index && other.platform == device.platform &&
           other.runtime_version == device.runtime_version;
  };
  settings = {.drivers = base::opencl_drivers_in(base::opencl_vendors()),
              .platform_name = device.platform,
              .platform_version = device.runtime_version,
              .device = static_cast<std::size_t>(
                  std::ranges::count_if(query(arm.backend).devices, is_earlier_on_platform))};
}

ProgramRun run_program(const AppOptions& options, const ArmView& view,
                       std::chrono::duration<double> timeout) {
  const auto& folder = view.settings.folder;
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  const auto input = base::open_file(options.input.value_or("/dev/null"), O_RDONLY);
  const auto output = base::create_scratch_file();
  auto environment = view.settings.to_environment();
  environment.insert(environment.end(), view.environment.begin(), view.environment.end());

  const auto ending = run_to_end({.command = options.command,
                                  .environment = std::move(environment),
                                  .input = input.number(),
                                  .output = output.number(),
                                  .errors = output.number()},
                                 timeout);

  ProgramRun run{.profile = read_profile(folder), .output = end_of(output)};
  run.profile.wall = static_cast<std::uint64_t>(ending.wall);
  if (ending.left_processes) {
    run.profile.problems.emplace("it left processes running, which were killed and are not timed");
  }
  if (ending.was_suspended) {
    run.profile.problems.emplace("a suspension of gpx-run fell into one run");
  }
  judge_run(options, ending, view.settings.times_commands || view.settings.inspects_launches(),
            timeout, run);
  return run;
}

}  // namespace gpx::bench
