#include "src/harness/app/arm_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "src/harness/app/check_findings.hpp"

namespace gpx::bench {
namespace {

constexpr double ns_per_ms = 1e6;

using Figure = std::function<std::uint64_t(const Profile&)>;

const KernelProfile& kernel_in(const Profile& profile, const std::string& name) {
  static const KernelProfile never_launched;
  const auto found = profile.kernels.find(name);
  return found != profile.kernels.end() ? found->second : never_launched;
}

std::vector<double> over_blocks(const ArmRuns& arm, const Figure& figure, double unit = 1) {
  std::vector<double> figures(arm.blocks.size());
  std::ranges::transform(arm.blocks, figures.begin(), [&](const Profile& block) {
    return static_cast<double>(figure(block)) / unit;
  });
  return figures;
}

/// For an arm that has ended, the figure of the run that ended it.
std::uint64_t typical(const ArmRuns& arm, const Figure& figure) {
  return arm.is_running()
             ? static_cast<std::uint64_t>(std::llround(median_of(over_blocks(arm, figure))))
             : figure(arm.failed);
}

Result result_for(Result model, const ArmRuns& arm, const CheckFindings& findings) {
  model.arm = arm.arm;
  model.outcome = arm.outcome;
  model.reason = arm.reason;
  model.warnings = findings.warnings;
  if (!findings.mismatch.empty()) {
    model.outcome = cli::Outcome::wrong_result;
    model.reason = findings.mismatch + (arm.reason.empty() ? "" : "; then " + arm.reason);
  }
  model.is_verified = model.is_ok() && findings.is_verified;
  model.reference = model.is_verified ? "the other arms, launch by launch" : "";
  return model;
}

void set_figures(Result& result, const ArmRuns& arm, const Figure& figure) {
  result.blocks = over_blocks(arm, figure, ns_per_ms);
  for (const auto block : result.blocks) {
    result.samples.push_back({block});
  }
}

std::uint64_t launches_in(const Profile& profile) {
  std::uint64_t launches = 0;
  for (const auto& [name, kernel] : profile.kernels) {
    launches += kernel.launches;
  }
  return launches;
}

std::uint64_t rest_of(const Profile& run) {
  return run.wall - std::min(run.wall, run.kernel_time + run.transfer_time + run.build_time);
}

}  // namespace

Result program_result(const Result& model, const std::vector<ArmRuns>& arms, const ArmRuns& arm) {
  auto result = result_for(model, arm, findings_on_program(arms, arm));
  if (result.is_ok()) {
    set_figures(result, arm, &Profile::wall);
  }
  if (arm.is_watched() && (arm.is_running() || arm.failed.processes != 0)) {
    result.details = {{"kernels_ns", typical(arm, &Profile::kernel_time)},
                      {"transfers_ns", typical(arm, &Profile::transfer_time)},
                      {"builds_ns", typical(arm, &Profile::build_time)},
                      {"rest_ns", typical(arm, rest_of)},
                      {"watching_ns", typical(arm, &Profile::watching_time)},
                      {"launches", typical(arm, launches_in)},
                      {"processes", typical(arm, &Profile::processes)}};
  }
  auto problems = arm.checked.problems;
  problems.insert(arm.warming.problems.begin(), arm.warming.problems.end());
  for (const auto& block : arm.blocks) {
    problems.insert(block.problems.begin(), block.problems.end());
  }
  for (const auto& problem : problems) {
    result.warnings.push_back(fmt::format("on {}, {}", label_of(arm.arm), problem));
  }
  std::ranges::move(arm.disturbances.warnings(arm.arm), std::back_inserter(result.warnings));
  return result;
}

Result kernel_result(Result model, const std::vector<ArmRuns>& arms, const ArmRuns& arm,
                     const std::string& name) {
  model.parameters.set("kernel", name);
  auto result = result_for(model, arm, findings_on_kernel(arms, arm, name));
  const auto of_kernel = [&](const auto& member) -> Figure {
    return [=](const Profile& run) { return std::invoke(member, kernel_in(run, name)); };
  };
  const auto total = of_kernel([](const auto& kernel) { return kernel.times.total(); });
  const auto launches = typical(arm, of_kernel(&KernelProfile::launches));
  const auto timed =
      typical(arm, of_kernel([](const auto& kernel) { return kernel.times.count(); }));
  const auto all_kernels = std::max<std::uint64_t>(typical(arm, &Profile::kernel_time), 1);
  if (const auto facts = arm.facts.find(name); facts != arm.facts.end()) {
    result.details = facts->second.details;
    result.kernels = facts->second.code;
  }
  result.details.set("launches", launches);
  result.details.set("work_items", typical(arm, of_kernel(&KernelProfile::work_items)));
  if (timed != 0) {
    result.details.set("total_ns", typical(arm, total));
    result.details.set(
        "median_ns",
        typical(arm, of_kernel([](const auto& kernel) { return kernel.times.median(); })));
    result.details.set("share",
                       fmt::format("{:.1f}%", 100 * static_cast<double>(typical(arm, total)) /
                                                  static_cast<double>(all_kernels)));
  }
  if (!result.is_ok()) {
    return result;
  }
  if (std::ranges::count(over_blocks(arm, total), 0) != 0) {
    result.outcome = cli::Outcome::nothing_ran;
    result.reason = name + (launches == 0 ? " was not launched" : " has no time in some runs");
    result.is_verified = false;
    return result;
  }
  set_figures(result, arm, total);
  result.device_blocks = result.blocks;
  if (timed < launches) {
    result.warnings.push_back(
        fmt::format("on {}, {} of {} launches have no time, as they had not "
                    "ended with the program, or their queue has no profiling",
                    label_of(arm.arm), launches - timed, launches));
  }
  return result;
}

}  // namespace gpx::bench
