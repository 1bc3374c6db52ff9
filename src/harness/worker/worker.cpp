#include "src/harness/worker/worker.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/harness/worker/channel.hpp"
#include "src/harness/worker/interrupt.hpp"

namespace gpx::bench {
namespace {

using cli::Outcome;

constexpr std::chrono::seconds time_to_exit{5};

std::array<base::Descriptor, 2> create_sockets() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw RuntimeError{"cannot create a socket for a worker: " + base::last_system_error()};
  }
  return {base::Descriptor{ends[0], "a socket"}, base::Descriptor{ends[1], "a socket"}};
}

base::ProcessOptions reading_from(const base::Descriptor& input, base::ProcessOptions options) {
  options.input = input.number();
  return options;
}

}  // namespace

struct Worker::Connection {
  Connection(std::array<base::Descriptor, 2> ends, base::ProcessOptions options,
             std::chrono::duration<double> limit)
      : channel{std::move(ends[0])},
        process{reading_from(ends[1], std::move(options))},
        timeout{limit} {}

  /// `activity` completes "while ...".
  Json ask(const char* request, Json message, const char* activity) {
    message["request"] = request;
    base::Countdown limit{timeout};
    channel.send(message);
    auto reply = channel.receive(&limit);
    const bool has_timed_out = !reply && limit.has_expired();
    was_suspended = process.was_continued() || limit.was_suspended();
    // The worker may have loaded a plugin or run a compiler for any request.
    const bool had_every_file = require_same_build();
    // A list of devices reports a missing plugin among its problems, not as an error.
    if (reply && !reply->contains("error") && (had_every_file || !reply->contains("problems"))) {
      return std::move(*reply);
    }
    const auto status = reply || has_timed_out ? std::nullopt : process.wait_for(time_to_exit);
    throw_if_blameless(status, had_every_file);
    if (reply) {
      throw WorkerFailure{reply->at("outcome").get<Outcome>(), reply->at("error"),
                          reply->at("out_of_memory")};
    }
    throw WorkerFailure{Outcome::runtime_failure,
                        status
                            ? fmt::format("the worker {} while {}", status->describe(), activity)
                            : fmt::format("timed out after {} s while {}; --timeout sets the limit",
                                          timeout.count(), activity)};
  }

  /// Throws Interrupted if a request failed for a cause that says nothing about the arm.
  static void throw_if_blameless(const std::optional<base::ExitStatus>& status,
                                 bool had_every_file) {
    throw_if_interrupted();
    // NOLINTBEGIN(bugprone-std-exception-baseclass)
    // A batch system signals every process of a job, and may reach the worker first.
    if (status && asks_to_end(status->signal)) {
      throw Interrupted{status->signal, "interrupted, since a worker " + status->describe()};
    }
    if (!had_every_file) {
      throw Interrupted{.reason = "gpx was reinstalled while a worker needed its files"};
    }
    // NOLINTEND(bugprone-std-exception-baseclass)
  }

  Channel channel;
  base::Process process;
  std::chrono::duration<double> timeout;
  /// Whether the times in the last reply may include a suspension of the worker.
  bool was_suspended = false;
};

Worker::Worker(std::chrono::duration<double> timeout) {
  require_same_build();
  // What a kernel or runtime prints must not mix with the results.
  const base::ProcessOptions options{.command = {std::string{worker_argument}},
                                     .is_self = true,
                                     .output = STDERR_FILENO,
                                     .errors = STDERR_FILENO};
  connection_ = std::make_unique<Connection>(create_sockets(), options, timeout);
}

Worker::Worker(std::chrono::duration<double> timeout, std::vector<std::string> launcher, int log) {
  require_same_build();
  launcher.insert(launcher.end(),
                  {std::filesystem::read_symlink("/proc/self/exe"), std::string{worker_argument}});
  const base::ProcessOptions options{.command = launcher, .output = log, .errors = log};
  connection_ = std::make_unique<Connection>(create_sockets(), options, timeout);
}

Worker::~Worker() = default;

BackendInfo Worker::query_backend(std::string_view name) {
  const auto reply = connection_->ask("devices", {{"backend", name}}, "listing devices");
  BackendInfo backend{.name = std::string{name}, .problems = reply.at("problems")};
  for (const auto& device : reply.at("devices")) {
    backend.devices.push_back(cli::decode_device(device));
  }
  return backend;
}

JobInfo Worker::prepare(const Result& result, const JobRequest& request) {
  std::ignore = connection_->ask("prepare",
                                 {{"workload", result.workload},
                                  {"device", device_label_of(result.arm)},
                                  {"language", result.arm.language},
                                  {"variant", result.arm.variant},
                                  {"options", encode(request.options)},
                                  {"case", encode(result.parameters)},
                                  {"seed", request.seed},
                                  {"shared_file", request.shared_file},
                                  {"sweep_file", request.sweep_file},
                                  {"has_cold_cache", request.has_cold_cache}},
                                 "setting up");
  return info();
}

JobInfo Worker::info() {
  const auto reply = connection_->ask("info", {}, "setting up");
  return {.work = reply.at("work"),
          .details = decode_values(reply.at("details")),
          .has_device_time = reply.at("has_device_time"),
          .batch = reply.at("batch"),
          .flops = reply.at("flops"),
          .bytes = reply.at("bytes"),
          .needs_warm_up = reply.at("needs_warm_up")};
}

void Worker::poison() {
  std::ignore = connection_->ask("poison", {}, "clearing the outputs");
}

Sample Worker::sample(const SampleRequest& request) {
  const auto reply = connection_->ask("sample",
                                      {{"repetitions", request.repetitions},
                                       {"warm_up", request.warm_up},
                                       {"on_device_clock", request.on_device_clock}},
                                      "running");
  return {reply.at("wall"),
          reply.at("timed"),
          reply.contains("device") ? std::optional{reply.at("device").get<double>()} : std::nullopt,
          reply.at("restoring"),
          reply.at("calls"),
          connection_->was_suspended};
}

Check Worker::check() {
  const auto reply = connection_->ask("check", {}, "checking the results");
  return {reply.at("mismatch"),
          reply.at("reference"),
          std::chrono::duration<double>{reply.at("reference_seconds").get<double>()},
          reply.at("basis"),
          reply.at("warnings"),
          reply.at("problem"),
          reply.at("answer")};
}

Counts Worker::count(const std::vector<std::string>& names) {
  const auto reply = connection_->ask("count", {{"names", names}}, "reading counters");
  return {decode_counters(reply.at("counters")), reply.at("mismatch")};
}

std::string Worker::check_counters(const std::vector<CounterValue>& counters) {
  return connection_->ask("check_counters", {{"counters", encode(counters)}}, "checking counters")
      .at("mismatch");
}

void Worker::run_between_markers() {
  std::ignore = connection_->ask("run_between_markers", {}, "running");
}

std::vector<inspect::KernelCode> Worker::inspect() {
  const auto reply = connection_->ask("inspect", {}, "reading the kernels' code");
  std::vector<inspect::KernelCode> kernels;
  std::ranges::transform(reply.at("kernels"), std::back_inserter(kernels), inspect::decode_kernel);
  return kernels;
}

Peaks Worker::measure_peaks(const Arm& arm) {
  const auto reply =
      connection_->ask("peaks", {{"device", device_label_of(arm)}}, "measuring the device's peaks");
  return {reply.at("bytes"), reply.at("flops")};
}

void Worker::release() {
  std::ignore = connection_->ask("release", {}, "cleaning up");
}

void Worker::dismiss() {
  connection_->channel.send({{"request", "exit"}});
  connection_->process.wait_for(time_to_exit);
}

void Worker::dismiss_cleanly() {
  connection_->channel.send({{"request", "exit"}});
  base::Countdown limit{connection_->timeout};
  std::optional<base::ExitStatus> status;
  while (!status && !limit.has_expired()) {
    throw_if_interrupted();
    status = connection_->process.wait_for(base::Countdown::max_sleep);
  }
  if (!status || status->signal != 0 || status->code != 0) {
    throw WorkerFailure{Outcome::runtime_failure,
                        "the worker " + (status ? status->describe() : "did not end")};
  }
}

}  // namespace gpx::bench
