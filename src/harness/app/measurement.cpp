#include "src/harness/app/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/harness/app/cases.hpp"
#include "src/harness/app/timeline.hpp"
#include "src/harness/measure/progress.hpp"
#include "src/harness/worker/interrupt.hpp"

namespace gpx::bench {
namespace {

void show_output(const Arm& arm, const std::string& output) {
  if (!output.empty()) {
    cli::print_note(fmt::format("on {}, the program printed:", label_of(arm)));
    const auto lines = output + (output.ends_with('\n') ? "" : "\n");
    std::ignore = std::fwrite(lines.data(), 1, lines.size(), stderr);
  }
}

std::string why_not_captured(const Capture& capture, const Profile& run) {
  if (!run.problems.empty()) {
    return *run.problems.begin();
  }
  std::vector<std::string> launched;
  launched.reserve(run.kernels.size());
  for (const auto& [name, kernel] : run.kernels) {
    launched.push_back(fmt::format("{} ({})", name, kernel.launches));
  }
  return fmt::format("no process made launch {} of {}; the launches were: {}", capture.launch,
                     base::quote(capture.kernel), launched.empty() ? "none" : base::join(launched));
}

}  // namespace

AppMeasurement::AppMeasurement(const Request& request, const UserFiles& files,
                               const BackendQuery& query)
    : request_{&request}, task_{&files.tasks().front()}, options_{task_->options} {
  if (!request.counters.empty()) {
    throw InvalidArgument{"app reads no counters; --capture a launch, and run that job with them"};
  }
  if (request.has_cold_cache) {
    throw InvalidArgument{
        "app leaves the caches to the program; --capture a launch, and run that job with "
        "--cold-cache"};
  }
  for (const auto& arm : plan_arms(request, *task_, query)) {
    const bool can_run = arm.skip_reason.empty();
    arms_.push_back({arm, can_run ? cli::Outcome::ok : cli::Outcome::nothing_ran, arm.skip_reason});
    if (auto& view = views_.emplace_back(); can_run) {
      // The program may change its folder.
      view.emplace(arm, query).settings.folder =
          std::filesystem::absolute(scratch_.path()) / std::to_string(views_.size());
    }
  }
}

std::vector<std::size_t> AppMeasurement::running_arms() const {
  std::vector<std::size_t> running;
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    if (arms_[arm].is_running()) {
      running.push_back(arm);
    }
  }
  return running;
}

trace::Settings AppMeasurement::timed_settings(std::size_t arm) const {
  auto settings = views_[arm]->settings;
  settings.times_commands = arms_[arm].is_watched();
  settings.traces_calls = settings.times_commands && options_.trace;
  return settings;
}

Profile AppMeasurement::run_once(std::size_t arm, const trace::Settings& settings,
                                 bool shows_output) {
  require_same_build();
  auto view = *views_[arm];
  view.settings = settings;
  auto run = run_program(options_, view, request_->timeout);
  auto& runs = arms_[arm];
  if (shows_output || run.outcome != cli::Outcome::ok) {
    show_output(runs.arm, run.output);
  }
  if (run.outcome != cli::Outcome::ok) {
    runs.outcome = run.outcome;
    runs.reason = run.reason;
    runs.failed = run.profile;
    runs.blocks.clear();
  }
  return std::move(run.profile);
}

void AppMeasurement::publish_capture(const Profile& run,
                                     const std::filesystem::path& scratch) const {
  const auto& folder = options_.capture->folder;
  if (!std::filesystem::exists(scratch / trace::job_file_name)) {
    throw InvalidArgument{"--capture wrote nothing: " + why_not_captured(*options_.capture, run)};
  }
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    std::filesystem::copy(scratch, folder, std::filesystem::copy_options::recursive, error);
  }
  if (error) {
    throw InvalidArgument{
        fmt::format("cannot write {}: {}", base::quote(folder.string()), error.message())};
  }
  cli::print_note(fmt::format("the launch is captured; --job {} runs it",
                              base::quote((folder / trace::job_file_name).string())));
}

// This comes before any other run, which may leave the program's cache full of binaries. Those
// hide the source.
void AppMeasurement::inspect() {
  const auto folder = std::filesystem::absolute(scratch_.path());
  bool is_recorded = false;
  bool must_capture = options_.capture.has_value();
  for (const auto arm : running_arms()) {
    if (!arms_[arm].is_watched() || (!options_.checks && !must_capture)) {
      continue;
    }
    auto settings = timed_settings(arm);
    if (options_.checks) {
      settings.check = is_recorded ? trace::CheckRole::compare : trace::CheckRole::record;
      settings.check_folder = folder / "check";
      settings.tolerance = options_.tolerance;
      std::filesystem::create_directories(settings.check_folder);
    }
    if (must_capture) {
      settings.captured_kernel = options_.capture->kernel;
      settings.captured_launch = options_.capture->launch;
      std::filesystem::create_directories(settings.capture_folder = folder / "capture");
    }
    const auto run = run_once(arm, settings, /*shows_output=*/false);
    if (options_.checks) {
      arms_[arm].checked = run;
      is_recorded |= !run.kernels.empty();
    }
    // An arm that failed before the launch leaves it to the next.
    if (must_capture && (arms_[arm].is_running() ||
                         std::filesystem::exists(settings.capture_folder / trace::job_file_name))) {
      publish_capture(run, settings.capture_folder);
      must_capture = false;
    }
  }
  std::filesystem::remove_all(folder / "check");
  std::filesystem::remove_all(folder / "capture");
}

void AppMeasurement::run_blocks() {
  for (const auto arm : running_arms()) {
    auto settings = timed_settings(arm);
    settings.saves_binaries = settings.times_commands;
    arms_[arm].warming = run_once(arm, settings, /*shows_output=*/true);
    arms_[arm].facts =
        read_binary_facts(settings.folder, arms_[arm].warming, *arms_[arm].arm.device,
                          request_->assembly_folder.has_value());
  }
  std::mt19937_64 random{request_->seed};
  Progress progress{1, request_->blocks};
  for (std::size_t block = 0; block < request_->blocks; ++block) {
    progress.show(options_.command_text(), 0, block);
    auto order = running_arms();
    std::ranges::shuffle(order, random);
    for (const auto arm : order) {
      arms_[arm].disturbances.look_for_others(arms_[arm].arm, 0);
      auto run = run_once(arm, timed_settings(arm), /*shows_output=*/false);
      if (arms_[arm].is_running()) {
        arms_[arm].blocks.push_back(std::move(run));
      }
    }
  }
}

void AppMeasurement::write_trace() const {
  std::vector<TracedRun> runs;
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    if (views_[arm] && std::filesystem::exists(views_[arm]->settings.folder)) {
      runs.push_back({label_of(arms_[arm].arm), views_[arm]->settings.folder});
    }
  }
  if (options_.trace && !runs.empty()) {
    write_timeline(*options_.trace, runs);
  }
}

void AppMeasurement::run() {
  try {
    inspect();
    run_blocks();
  } catch (const Interrupted&) {
    // The timeline of a run that hangs shows where.
    write_trace();
    throw;
  }
  write_trace();
}

void AppMeasurement::add_to(Report& report) const {
  auto arms = arms_;
  auto blocks = request_->blocks;
  for (const auto arm : running_arms()) {
    blocks = std::min(blocks, arms[arm].blocks.size());
  }
  if (blocks == 0) {
    std::erase_if(arms, std::mem_fn(&ArmRuns::is_running));
  }
  for (auto& arm : arms) {
    arm.blocks.resize(std::min(arm.blocks.size(), blocks));
  }
  const auto& workload = *task_->workload;
  add_app_cases({.workload = workload.name,
                 .workload_version = workload.version,
                 .parameters = {{"program", options_.command_text()}},
                 .unit = workload.unit,
                 .better = workload.better,
                 .inputs = task_->inputs},
                arms, report);
}

}  // namespace gpx::bench
