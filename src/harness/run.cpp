
#include <algorithm>
#include <csignal>
#include <set>
#include <tuple>

#include <gpx/bench/workload.hpp>
#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/harness/app/measurement.hpp"
#include "src/harness/measure/schedule.hpp"
#include "src/harness/request/assembly_files.hpp"
#include "src/harness/request/command_line.hpp"
#include "src/harness/request/delivery.hpp"
#include "src/harness/request/environment.hpp"
#include "src/harness/results/summary.hpp"
#include "src/harness/worker/backend_lists.hpp"
#include "src/harness/worker/interrupt.hpp"
#include "src/harness/worker/worker.hpp"
#include "src/harness/worker/worker_main.hpp"

namespace gpx::bench {
namespace {

using cli::Outcome;

/// What became of the counters that the user asked for.
Outcome outcome_of(const std::vector<CounterValue>& counters) {
  if (std::ranges::count(counters, CounterStatus::failed, &CounterValue::status) != 0) {
    return Outcome::runtime_failure;
  }
  const auto has_value = [](const CounterValue& counter) { return counter.value.has_value(); };
  return counters.empty() || std::ranges::any_of(counters, has_value) ? Outcome::ok
                                                                      : Outcome::nothing_ran;
}

/// A skip counts only if it leaves the run, or a device or backend that was named, with no result.
Outcome outcome_of(const Request& request, const Report& report) {
  const bool takes_any_backend = request.backends == std::vector<std::string>{"all"};
  auto outcome = report.results.empty() ? Outcome::nothing_ran : Outcome::ok;
  for (const auto& result : report.results) {
    const auto ran_there = [&](const Result& other) {
      return other.outcome != Outcome::nothing_ran &&
             (takes_any_backend || other.arm.backend == result.arm.backend);
    };
    if (result.outcome != Outcome::nothing_ran || !result.arm.device ||
        std::ranges::none_of(report.results, ran_there)) {
      outcome = std::max({outcome, result.outcome, outcome_of(result.counters)});
    }
  }
  return outcome;
}

void print_reasons(const Report& report) {
  std::set<std::string> printed;
  const auto print_once = [&](const std::string& note) {
    if (printed.insert(note).second) {
      cli::print_note(note);
    }
  };
  const auto labels = short_labels_of(report);
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const auto& result = report.results[index];
    for (const auto& warning : warning_lines(result, labels[index])) {
      print_once(base::one_line(warning));
    }
    if (!result.is_ok()) {
      print_once(result.arm.skip_reason.empty() ? device_label_of(result.arm) + ": " + result.reason
                                                : result.reason);
      continue;
    }
    for (const auto& counter : result.counters) {
      if (!counter.value) {
        print_once(device_label_of(result.arm) + ": " + counter.name + ": " + counter.reason);
      }
    }
  }
}

/// Why a run ended before its last block.
struct EarlyEnd {
  std::string reason;
  Outcome outcome = Outcome::runtime_failure;
  int signal = 0;
};

/// Adds the finished blocks to `report`, however the run ends.
template <class Measurement>
std::optional<EarlyEnd> measure(const Request& request, const UserFiles& files,
                                BackendLists& backends, Report& report) {
  std::optional<EarlyEnd> end;
  Measurement measurement{request, files, std::ref(backends)};
  try {
    measurement.run();
  } catch (const Interrupted& interrupted) {
    end = {.reason = interrupted.reason, .signal = interrupted.signal};
  } catch (const std::exception& error) {
    end = {.reason = error.what(), .outcome = cli::outcome_of(error)};
  }
  measurement.add_to(report);
  return end;
}

int run(Request request) {
  const bool runs_app = !request.tasks.empty() && is_app(*request.tasks.front().workload);
  if (runs_app) {
    pass_on_standard_input(request.tasks.front().options);
  }
  remember_build();
  BackendLists backends{request.timeout};
  const UserFiles files{request, [&] { return largest_buffer(request, std::ref(backends)); }};
  std::optional<inspect::AssemblyFolder> assembly;
  if (request.assembly_folder) {
    assembly.emplace(*request.assembly_folder);
  }
  Report report{.environment = describe_environment(request)};
  catch_interrupts();
  const auto early_end = runs_app ? measure<AppMeasurement>(request, files, backends, report)
                                  : measure<Schedule>(request, files, backends, report);
  const auto outcome = outcome_of(request, report);
  const auto exit_status = [&](Outcome worst) {
    if (early_end && early_end->signal != 0) {
      return 128 + early_end->signal;
    }
    return cli::exit_status_of(early_end ? std::max(worst, early_end->outcome) : worst);
  };
  if (early_end && !has_news(report, outcome)) {
    cli::print_note(early_end->reason);
    return exit_status(Outcome::ok);
  }
  if (early_end) {
    report.environment.set("interrupted", true);
    cli::print_note(early_end->reason + "; the blocks that had finished are kept");
  }
  print_reasons(report);
  const auto of_assembly = assembly ? deliver_assembly(report, *assembly) : Outcome::ok;
  const bool is_delivered = deliver(request, report, outcome);
  if (!early_end && outcome <= Outcome::nothing_ran &&
      std::ranges::any_of(report.results, &Result::is_ok)) {
    files.publish_outputs();
  }
  return exit_status(is_delivered ? std::max(outcome, of_assembly) : Outcome::bad_input);
}

}  // namespace

int run_command_line(int argc, char** argv, const std::vector<Workload>& workloads) {
  return cli::run_main([&] {
    const std::vector<std::string> arguments{argv + std::min(argc, 1), argv + argc};
    if (arguments.size() == 1 && arguments.front() == worker_argument) {
      base::restore_process_name();
      // A worker is in the background, where `stty tostop` would stop it for printing.
      std::ignore = std::signal(SIGTTOU, SIG_IGN);
      serve_parent(workloads);
      return 0;
    }
    const auto request = read_command_line(arguments, workloads);
    return request ? run(*request) : 0;
  });
}

}  // namespace gpx::bench
