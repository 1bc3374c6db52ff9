#include "src/harness/measure/schedule.hpp"

#include <map>

#include "src/harness/measure/arms.hpp"
#include "src/harness/measure/progress.hpp"

namespace gpx::bench {
namespace {

std::vector<Values> cases_of(const Task& task, const std::vector<Arm>& arms) {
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

}  // namespace

void Schedule::plan() {
  // Each backend is listed by a worker of its own: two runtimes in one process may abort it.
  std::map<std::string, BackendInfo> backends;
  const auto query = [&](std::string_view name) -> const BackendInfo& {
    const auto [entry, is_new] = backends.try_emplace(std::string{name});
    if (is_new) {
      Worker worker{request_->timeout};
      entry->second = worker.query_backend(name);
      worker.dismiss();
    }
    return entry->second;
  };
  for (const auto& task : files_->tasks()) {
    const auto arms = plan_arms(*request_, task, query);
    bool is_first = true;
    for (const auto& parameters : cases_of(task, arms)) {
      cases_.emplace_back(*request_, *files_, pool_, task, arms, parameters,
                          std::exchange(is_first, false));
    }
  }
}

void Schedule::run() {
  plan();
  // In workers of their own, since a profiler may slow its process for good.
  for (auto& measurement : cases_) {
    if (!measurement.counters().empty()) {
      measurement.read_counters();
    }
  }
  pool_.dismiss_all();

  Progress progress{cases_.size(), request_->blocks};
  std::mt19937_64 random{request_->seed};
  for (std::size_t block = 0; block < request_->blocks; ++block) {
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (cases_[index].has_running_arm()) {
        progress.show(cases_[index].case_name(), index, block);
        cases_[index].run_block(random);
      }
    }
    pool_.dismiss_all();
  }
}

void Schedule::add_to(Report& report) const {
  for (const auto& task : files_->tasks()) {
    const auto first = report.results.size();
    std::size_t arms = 0;
    for (const auto& measurement : cases_) {
      if (&measurement.task() == &task) {
        const auto results = measurement.results();
        arms = std::max(arms, results.size());
        report.add_case(results);
      }
    }
    if (task.workload->is_sweep) {
      report.mark_best(first, arms);
    }
  }
}

}  // namespace gpx::bench
