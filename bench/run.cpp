#include <algorithm>
#include <map>
#include <set>

#include <gpx/bench/workload.hpp>

#include "bench/arms.hpp"
#include "bench/command_line.hpp"
#include "bench/environment.hpp"
#include "bench/formats.hpp"
#include "bench/interrupt.hpp"
#include "bench/measurement.hpp"
#include "bench/progress.hpp"
#include "bench/worker.hpp"
#include "bench/worker_main.hpp"
#include "support/files.hpp"

namespace gpx::bench {
namespace {

using support::Outcome;

/// Each backend is listed by a worker of its own: two runtimes in one process may abort it.
std::vector<Arm> find_arms(const Request& request) {
  std::map<std::string, BackendInfo> backends;
  return plan_arms(request, [&](std::string_view name) -> const BackendInfo& {
    const auto [entry, is_new] = backends.try_emplace(std::string{name});
    if (is_new) {
      Worker worker{request.timeout};
      entry->second = worker.query_backend(name);
      worker.dismiss();
    }
    return entry->second;
  });
}

void measure_cases(const Request& request, const UserFiles& files, Report& report) {
  const auto arms = find_arms(request);
  std::vector<DeviceInfo> devices;
  for (const auto& arm : arms) {
    if (arm.device && arm.obstacle.empty()) {
      devices.push_back(*arm.device);
    }
  }
  const auto cases = request.workload->cases(files.options(), devices);
  const Progress progress{cases.size(), request.blocks};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    report.add_case(measure_case(request, files, arms, cases[index], [&](std::size_t block) {
      if (!devices.empty()) {
        progress.show(request.workload->name + " " + text_of(cases[index]), index, block);
      }
    }));
  }
}

/// A skip counts only if it leaves a device that was asked for, or a backend, with no result at
/// all.
Outcome outcome_of(const Report& report) {
  auto outcome = report.results.empty() ? Outcome::nothing_ran : Outcome::ok;
  for (const auto& result : report.results) {
    const auto ran_there = [&](const Result& other) {
      return other.outcome != Outcome::nothing_ran && other.arm.backend == result.arm.backend;
    };
    if (result.outcome != Outcome::nothing_ran || !result.arm.device ||
        std::ranges::none_of(report.results, ran_there)) {
      outcome = std::max(outcome, result.outcome);
    }
  }
  return outcome;
}

void print_reasons(const Report& report) {
  std::set<std::string> printed;
  for (const auto& result : report.results) {
    const auto note =
        result.arm.obstacle.empty() ? place_of(result.arm) + ": " + result.reason : result.reason;
    if (!result.is_ok() && printed.insert(note).second) {
      support::print_note(note);
    }
  }
}

void deliver(const Request& request, const Report& report, Outcome outcome) {
  const bool has_news = std::ranges::any_of(report.results, &Result::is_ok) ||
                        outcome == Outcome::wrong_result || outcome == Outcome::runtime_failure;
  if (request.output) {
    // A run that never started must not replace the results of one that did.
    if (has_news) {
      support::replace_file(*request.output, render(report, request.format));
    }
  } else if (has_news || (request.format == "json" && outcome == Outcome::nothing_ran)) {
    support::print(render(report, request.format));
  }
}

int run(const Request& request) {
  const UserFiles files{request};
  Report report{.environment = describe_environment(request)};
  int interruption = 0;
  catch_interrupts();
  try {
    measure_cases(request, files, report);
  } catch (const Interrupted& interrupted) {
    interruption = interrupted.signal;
    support::print_note("interrupted; the cases that had finished are kept");
  }

  const auto outcome = outcome_of(report);
  print_reasons(report);
  deliver(request, report, outcome);
  if (interruption != 0) {
    return 128 + interruption;
  }
  if (outcome <= Outcome::nothing_ran && std::ranges::any_of(report.results, &Result::is_ok)) {
    files.publish_outputs();
  }
  return support::exit_status_of(outcome);
}

}  // namespace

int run_command_line(int argc, char** argv, const std::vector<Workload>& workloads) {
  return support::run_main([&] {
    const std::vector<std::string> arguments{argv + std::min(argc, 1), argv + argc};
    if (arguments.size() == 1 && arguments.front() == worker_argument) {
      serve_parent(workloads);
      return 0;
    }
    const auto request = read_command_line(arguments, workloads);
    return request ? run(*request) : 0;
  });
}

}  // namespace gpx::bench
