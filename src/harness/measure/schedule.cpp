#include "src/harness/measure/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "src/harness/measure/progress.hpp"
#include "src/harness/results/shared_text.hpp"
#include "src/harness/results/sweep.hpp"

namespace gpx::bench {
namespace {

std::vector<Values> cases_of(const Task& task, const std::vector<Arm>& arms) {
  if (task.workload->plan) {
    return task.plan.cases;
  }
  std::vector<DeviceInfo> devices;
  for (const auto& arm : arms) {
    if (arm.device && arm.skip_reason.empty()) {
      devices.push_back(*arm.device);
    }
  }
  if (task.workload->cases) {
    return task.workload->cases(task.options, devices);
  }
  Values parameters;
  for (const auto& [name, value] : task.options.entries()) {
    if (!std::holds_alternative<File>(value)) {
      const bool is_list = std::holds_alternative<std::vector<std::string>>(value);
      parameters.set(name, is_list ? text_of(value) : value);
    }
  }
  return {parameters};
}

void print_plan_notes(const Task& task, const std::vector<Arm>& arms) {
  std::ranges::for_each(task.plan.notes, cli::print_note);
  for (const auto& [language, option] : task.plan.language_options) {
    if (std::ranges::count(arms, language, &Arm::language) == 0) {
      cli::print_note(fmt::format("{} is left out, since no arm runs --language {}", option,
                                  to_string(language)));
    }
  }
}

/// Each case's name for the progress line, without the parameters that they all share.
std::vector<std::string> progress_names(const std::vector<CaseMeasurement*>& cases) {
  std::vector<const Result*> results(cases.size());
  std::ranges::transform(cases, results.begin(),
                         [](const auto* one) { return &one->first_result(); });
  auto [shared, names] = split_case_labels(results);
  for (std::size_t index = 0; index < names.size() && !shared.empty(); ++index) {
    names[index].insert(0, results[index]->workload + (names[index].empty() ? "" : " "));
  }
  return names;
}

}  // namespace

void Schedule::plan(const Task& task) {
  const auto arms = plan_arms(*request_, task, query_);
  const auto cases = cases_of(task, arms);
  print_plan_notes(task, arms);
  for (const auto& parameters : cases) {
    cases_.emplace_back(*request_, *files_, pool_, task, arms, parameters,
                        &parameters == cases.data(), cases.size() > 1);
  }
}

void Schedule::screen(const Task& task, std::mt19937_64& random) {
  std::vector<CaseMeasurement*> candidates;
  for (auto& measurement : cases_) {
    if (&measurement.task() == &task) {
      candidates.push_back(&measurement);
    }
  }
  const auto start = std::chrono::steady_clock::now();
  const auto has_time = [&] {
    const auto limit = task.plan.screening_time;
    return !limit || std::chrono::steady_clock::now() - start < *limit;
  };

  Sweep sweep;
  {
    const auto names = progress_names(candidates);
    Progress progress{candidates.size(), 1};
    while (sweep.size() < candidates.size() && (sweep.empty() || has_time())) {
      auto& measurement = *candidates[sweep.size()];
      progress.show(names[sweep.size()], sweep.size(), 0);
      measurement.run_block(random);
      sweep.push_back(measurement.results());
    }
  }
  pool_.dismiss_all();
  if (sweep.size() < candidates.size()) {
    cli::print_note(fmt::format("the budget's time ran out after {} of {} cases", sweep.size(),
                                candidates.size()));
  }

  compare_answers(sweep);
  const auto finalists = fastest_cases(sweep, task.plan.finalists);
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    candidates[index]->end_screening(finalists.contains(index));
  }
}

void Schedule::run() {
  for (const auto& task : files_->tasks()) {
    plan(task);
  }
  std::mt19937_64 random{request_->seed};
  for (const auto& task : files_->tasks()) {
    if (task.plan.finalists != 0) {
      screen(task, random);
    }
  }
  std::vector<CaseMeasurement*> running;
  for (auto& measurement : cases_) {
    if (measurement.has_running_arm()) {
      running.push_back(&measurement);
    }
  }

  // Counters have workers of their own, since a profiler may slow its process until that ends.
  for (auto* measurement : running) {
    if (!measurement->counters().empty()) {
      measurement->read_counters();
    }
  }
  pool_.dismiss_all();

  const auto names = progress_names(running);
  Progress progress{running.size(), request_->blocks};
  for (std::size_t block = 0; block < request_->blocks; ++block) {
    for (std::size_t index = 0; index < running.size(); ++index) {
      if (running[index]->has_running_arm()) {
        progress.show(names[index], index, block);
        running[index]->run_block(random);
      }
    }
    pool_.dismiss_all();
  }
  for (const auto* measurement : running) {
    peaks_.measure_for(measurement->results(), pool_);
  }
}

void Schedule::add_to(Report& report) const {
  for (const auto& task : files_->tasks()) {
    Sweep cases;
    for (const auto& measurement : cases_) {
      if (&measurement.task() == &task) {
        cases.push_back(measurement.results());
      }
    }
    std::erase_if(cases, [](const auto& arms) { return arms.empty(); });
    if (task.workload->is_sweep) {
      add_sweep(report, std::move(cases));
      continue;
    }
    for (const auto& arms : cases) {
      report.add_case(arms);
    }
  }
  // This comes last, since a sweep names no case with a warning as its best.
  for (auto& result : report.results) {
    peaks_.add_to(result);
    std::ranges::move(std::exchange(result.disturbances, {}), std::back_inserter(result.warnings));
  }
  for (const auto& comparison : report.comparisons) {
    auto& result = report.results[comparison.candidate];
    if (!result.arm.card_warning.empty() && !result.is_screened_out) {
      result.warnings.push_back(result.arm.card_warning);
    }
  }
}

}  // namespace gpx::bench
