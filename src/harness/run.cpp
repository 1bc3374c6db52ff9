#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <set>
#include <tuple>

#include <gpx/bench/workload.hpp>
#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/harness/measure/schedule.hpp"
#include "src/harness/request/command_line.hpp"
#include "src/harness/request/environment.hpp"
#include "src/harness/results/formats.hpp"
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
    for (const auto& warning : result.warnings) {
      print_once(base::one_line(warning_text(labels[index], warning)));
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

/// A run that never started has none, and must not replace the results of one that did.
bool has_news(const Report& report, Outcome outcome) {
  return std::ranges::any_of(report.results, &Result::is_ok) || outcome == Outcome::wrong_result ||
         outcome == Outcome::runtime_failure;
}

/// Returns why `write` failed, if it did.
std::optional<std::string> failure_of(const std::function<void()>& write) {
  try {
    write();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// False if results there would be thrown away, or would mix with a saved file.
bool is_standard_output_free(const Request& request) {
  for (const auto& task : request.tasks) {
    const auto inputs = without_outputs(task);
    for (const auto& [key, value] : task.options.entries()) {
      const auto* file = std::get_if<File>(&value);
      if (file != nullptr && !inputs.has(key) &&
          (file->name == "-" || file->name == "/dev/stdout")) {
        return false;
      }
    }
  }
  std::error_code is_pipe;
  return std::filesystem::canonical("/dev/stdout", is_pipe) != "/dev/null";
}

/// Puts results that could not go where the user asked in another place, and says which.
std::string rescue(const Request& request, const Report& report) {
  if (request.output && is_standard_output_free(request) &&
      !failure_of([&] { base::print(render(report, request.format)); })) {
    return "the results went to standard output";
  }
  const auto name = fmt::format("gpx-results-{:08x}.json", std::random_device{}());
  for (const auto& folder :
       {std::string{"."}, base::environment_variable("TMPDIR").value_or("/var/tmp")}) {
    const auto path = std::filesystem::path{folder} / name;
    if (!failure_of([&] { base::replace_file(path, render(report, "json")); })) {
      return "the results went to " + base::quote(path.string());
    }
  }
  return "no other place took the results";
}

/// Returns false, and prints why, if the results did not go where the user asked.
bool deliver(const Request& request, const Report& report, Outcome outcome) {
  const bool is_news = has_news(report, outcome);
  const auto failure = failure_of([&] {
    if (request.output) {
      if (is_news) {
        base::replace_file(*request.output, render(report, request.format));
      }
    } else if (is_news || (request.format == "json" && outcome == Outcome::nothing_ran)) {
      base::print(render(report, request.format));
    }
  });
  if (failure) {
    cli::print_note(is_news ? *failure + "; " + rescue(request, report) : *failure);
  }
  return !failure;
}

/// Why a run ended before its last block.
struct EarlyEnd {
  std::string reason;
  Outcome outcome = Outcome::runtime_failure;
  int signal = 0;
};

/// Adds the finished blocks to `report`, however the run ends.
std::optional<EarlyEnd> measure(const Request& request, const UserFiles& files,
                                BackendLists& backends, Report& report) {
  std::optional<EarlyEnd> end;
  Schedule schedule{request, files, std::ref(backends)};
  try {
    schedule.run();
  } catch (const Interrupted& interrupted) {
    end = {.reason = interrupted.reason, .signal = interrupted.signal};
  } catch (const std::exception& error) {
    end = {.reason = error.what(), .outcome = cli::outcome_of(error)};
  }
  schedule.add_to(report);
  return end;
}

int run(const Request& request) {
  remember_build();
  BackendLists backends{request.timeout};
  const UserFiles files{request, [&] { return largest_buffer(request, std::ref(backends)); }};
  Report report{.environment = describe_environment(request)};
  catch_interrupts();
  const auto early_end = measure(request, files, backends, report);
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
  const bool is_delivered = deliver(request, report, outcome);
  if (!early_end && outcome <= Outcome::nothing_ran &&
      std::ranges::any_of(report.results, &Result::is_ok)) {
    files.publish_outputs();
  }
  return exit_status(is_delivered ? outcome : Outcome::bad_input);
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
