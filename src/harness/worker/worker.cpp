#include "src/harness/worker/worker.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/harness/worker/channel.hpp"

namespace gpx::bench {
namespace {

using Clock = std::chrono::steady_clock;
using cli::Outcome;

constexpr std::chrono::seconds time_to_exit{5};

std::array<base::Descriptor, 2> create_sockets() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw RuntimeError{"cannot create a socket for a worker: " + base::last_system_error()};
  }
  return {base::Descriptor{ends[0], "a socket"}, base::Descriptor{ends[1], "a socket"}};
}

}  // namespace

struct Worker::Connection {
  Connection(std::array<base::Descriptor, 2> ends, std::chrono::duration<double> limit)
      : channel{std::move(ends[0])},
        // What a kernel or runtime prints must not mix with the results.
        process{{.command = {std::filesystem::read_symlink("/proc/self/exe").string(),
                             std::string{worker_argument}},
                 .input = ends[1].number(),
                 .output = STDERR_FILENO,
                 .errors = STDERR_FILENO}},
        timeout{limit} {}

  /// `activity` completes "while ...".
  Json ask(const char* request, Json message, const char* activity) {
    message["request"] = request;
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
    channel.send(message);
    auto reply = channel.receive(deadline);
    if (!reply) {
      const auto status = Clock::now() < deadline ? process.wait_for(time_to_exit) : std::nullopt;
      throw WorkerFailure{
          Outcome::runtime_failure,
          status ? fmt::format("the worker {} while {}", status->describe(), activity)
                 : fmt::format("timed out after {} s while {}; --timeout sets the limit",
                               timeout.count(), activity)};
    }
    if (reply->contains("error")) {
      throw WorkerFailure{reply->at("outcome").get<Outcome>(), reply->at("error"),
                          reply->at("out_of_memory")};
    }
    return std::move(*reply);
  }

  Channel channel;
  base::Process process;
  std::chrono::duration<double> timeout;
};

Worker::Worker(std::chrono::duration<double> timeout)
    : connection_{std::make_unique<Connection>(create_sockets(), timeout)} {}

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
                                  {"sweep_file", request.sweep_file}},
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
          .bytes = reply.at("bytes")};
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
  return {reply.at("wall"), reply.at("timed"),
          reply.contains("device") ? std::optional{reply.at("device").get<double>()} : std::nullopt,
          reply.at("restoring")};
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

void Worker::release() {
  std::ignore = connection_->ask("release", {}, "cleaning up");
}

void Worker::dismiss() {
  connection_->channel.send({{"request", "exit"}});
  connection_->process.wait_for(time_to_exit);
}

}  // namespace gpx::bench
