#include "src/harness/app/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "src/harness/app/arm_results.hpp"
#include "src/harness/results/handicaps.hpp"

namespace gpx::bench {
namespace {

/// Returns whether the arms launched the kernel differently, and then says so on each that did.
bool warn_of_other_launches(std::vector<Result>& kernel) {
  const auto launched = [](const Result& result) {
    const auto launches = result.details.number("launches");
    return fmt::format("{} {} of {} work-items in all", launches,
                       launches == 1 ? "launch" : "launches", result.details.number("work_items"));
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

void add_app_cases(const Result& model, const std::vector<ArmRuns>& arms, Report& report) {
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
  if (const auto last = std::ranges::find_if(program.rbegin(), program.rend(), &Result::is_ok);
      launched_differently != 0 && last != program.rend()) {
    last->warnings.push_back(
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
