#include "src/harness/app/arm_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "src/harness/app/check_findings.hpp"
#include "src/harness/results/handicaps.hpp"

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
  result.details = kernel_in(arm.warming, name).facts;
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

/// Returns whether the arms launched the kernel differently, and then says so on each that did.
bool warn_of_other_launches(std::vector<Result>& kernel) {
  const auto launched = [](const Result& result) {
    return fmt::format("{} launches of {} work-items in all", result.details.number("launches"),
                       result.details.number("work_items"));
  };
  const Result* first = nullptr;
  bool differs = false;
  for (auto& result : kernel) {
    if (result.outcome > cli::Outcome::nothing_ran) {
      continue;
    }
    first = first != nullptr ? first : &result;
    if (launched(result) != launched(*first) && result.is_ok() && first->is_ok()) {
      result.warnings.push_back(fmt::format("{} made {}, but {} made {}", label_of(result.arm),
                                            launched(result), label_of(first->arm),
                                            launched(*first)));
    }
    differs |= launched(result) != launched(*first);
  }
  return differs;
}

/// Failures come first. With one arm, it is the kernel's time.
std::pair<bool, std::uint64_t> weight_of(const std::vector<Result>& kernel) {
  std::vector<std::uint64_t> totals;
  totals.reserve(kernel.size());
  for (const auto& result : kernel) {
    totals.push_back(result.details.has("total_ns") ? result.details.number("total_ns") : 0);
  }
  const auto [least, most] = std::ranges::minmax(totals);
  return {std::ranges::count(kernel, cli::Outcome::wrong_result, &Result::outcome) != 0,
          totals.size() == 1 ? most : most - least};
}

std::set<std::string> kernel_names_in(const std::vector<ArmRuns>& arms) {
  std::set<std::string> names;
  const auto add = [&](const Profile& run) {
    for (const auto& [name, kernel] : run.kernels) {
      names.insert(name);
    }
  };
  for (const auto& arm : arms) {
    add(arm.checked);
    add(arm.failed);
    std::ranges::for_each(arm.blocks, add);
  }
  return names;
}

/// What slows one of an arm's kernels slows the whole program.
void inherit_handicaps(Result& program, const Result& kernel) {
  if (handicaps_of(kernel).empty()) {
    return;
  }
  for (const auto& [name, value] : kernel.details.entries()) {
    if (name == "compiler" || name == "takes_images" || name == "emulates_images") {
      program.details.set(name, value);
    }
  }
}

}  // namespace

void add_app_results(const Result& model, const std::vector<ArmRuns>& arms, Report& report) {
  std::vector<Result> program;
  program.reserve(arms.size());
  for (const auto& arm : arms) {
    program.push_back(program_result(model, arms, arm));
  }

  std::vector<std::vector<Result>> kernels;
  std::size_t launched_differently = 0;
  for (const auto& name : kernel_names_in(arms)) {
    auto& kernel = kernels.emplace_back();
    for (std::size_t index = 0; index < arms.size(); ++index) {
      const auto& arm = arms[index];
      if (arm.is_running()
              ? arm.is_watched()
              : arm.failed.kernels.contains(name) || arm.checked.kernels.contains(name)) {
        kernel.push_back(kernel_result(model, arms, arm, name));
        inherit_handicaps(program[index], kernel.back());
      }
    }
    launched_differently += warn_of_other_launches(kernel) ? 1U : 0U;
  }
  std::erase_if(kernels, [](const auto& kernel) { return kernel.empty(); });
  std::ranges::stable_sort(kernels, std::greater{}, weight_of);

  for (auto& result : program) {
    if (result.is_ok() && !result.arm.card_warning.empty()) {
      result.warnings.push_back(result.arm.card_warning);
    }
  }
  if (launched_differently != 0) {
    program.back().warnings.push_back(
        fmt::format("the arms launched {} of the {} kernels differently, as a program does that "
                    "tunes itself or goes by the platform's name, so they did not do the same work",
                    launched_differently, kernels.size()));
  }
  report.add_case(program);
  for (const auto& kernel : kernels) {
    report.add_case(kernel);
  }
}

}  // namespace gpx::bench
