#include "src/harness/worker/worker_main.hpp"

#include <unistd.h>

#include <algorithm>

#include <gpx/gpx.hpp>

#include "src/base/os/process.hpp"
#include "src/cli/exit_status.hpp"
#include "src/harness/worker/channel.hpp"
#include "src/harness/worker/job_runner.hpp"
#include "src/harness/worker/launch_code.hpp"

namespace gpx::bench {
namespace {

Json list_backend(const std::string& name) {
  const auto& backend = query_backend(name);
  Json reply{{"problems", backend.problems}, {"devices", Json::array()}};
  for (const auto& device : backend.devices) {
    reply["devices"].push_back(cli::encode_device(device));
  }
  return reply;
}

bool is_out_of_memory(const std::exception& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  return own != nullptr && own->category() == ErrorCategory::out_of_memory;
}

class Server {
 public:
  explicit Server(const std::vector<Workload>& workloads) : workloads_{&workloads} {}

  /// The queues are idle when it returns, so that the next worker has the device to itself.
  Json answer(const Json& message) {
    const std::string request = message.at("request");
    if (request == "devices") {
      return list_backend(message.at("backend"));
    }
    if (request == "peaks") {
      const auto peaks = measure_peaks(open(message));
      return {{"bytes", peaks.bytes}, {"flops", peaks.flops}};
    }
    if (request == "release") {
      runner_.reset();
      return Json::object();
    }
    if (request == "sample") {
      return sample(message);
    }
    if (request == "prepare") {
      prepare(message);
    }
    auto reply = answer_about_job(request, message);
    runner_->queue().finish();
    return reply;
  }

 private:
  /// A worker serves one device all its life.
  const Device& open(const Json& message) {
    if (!device_) {
      device_ = open_device(message.at("device").get<std::string>());
    }
    return device_;
  }

  void prepare(const Json& message) {
    runner_.reset();
    const auto workload =
        std::ranges::find(*workloads_, message.at("workload").get<std::string>(), &Workload::name);
    const Setup setup{.device = open(message),
                      .language = message.at("language"),
                      .variant = message.at("variant"),
                      .options = decode_values(message.at("options")),
                      .parameters = decode_values(message.at("case")),
                      .seed = message.at("seed"),
                      .shared_file = message.at("shared_file").get<std::string>(),
                      .sweep_file = message.at("sweep_file").get<std::string>()};
    runner_.emplace(*workload, setup, message.at("has_cold_cache").get<bool>());
  }

  Json answer_about_job(const std::string& request, const Json& message) {
    auto& job = runner_->job();
    if (request == "info") {
      return describe_job();
    }
    if (request == "inspect") {
      auto kernels = Json::array();
      for (const auto& kernel : inspect_launches(device_.info(), job.info().launches)) {
        kernels.push_back(inspect::encode_kernel(kernel));
      }
      return {{"kernels", kernels}};
    }
    if (request == "check") {
      const auto check = job.check(runner_->queue());
      return {{"mismatch", check.mismatch},
              {"reference", check.reference},
              {"reference_seconds", check.reference_time.count()},
              {"basis", check.basis},
              {"warnings", check.warnings},
              {"problem", check.problem},
              {"answer", check.answer}};
    }
    if (request == "count" || request == "check_counters") {
      const auto counters = request == "count" ? runner_->count(message.at("names"))
                                               : decode_counters(message.at("counters"));
      return {{"counters", encode(counters)}, {"mismatch", job.check_counters(counters)}};
    }
    if (request == "run_between_markers") {
      runner_->run_between_markers();
    } else if (request == "poison") {
      job.poison(runner_->queue());
    }
    return Json::object();
  }

  [[nodiscard]] Json describe_job() const {
    auto info = runner_->job().info();
    if (device_.emulates_images()) {
      info.details.set("emulates_images", true);
    }
    return {{"work", info.work},
            {"details", encode(info.details)},
            {"has_device_time", info.has_device_time},
            {"batch", info.batch},
            {"flops", info.flops},
            {"bytes", info.bytes},
            {"needs_warm_up", info.needs_warm_up}};
  }

  Json sample(const Json& message) {
    const auto sample = runner_->sample(
        {message.at("repetitions"), message.at("warm_up"), message.at("on_device_clock")});
    Json reply{{"wall", sample.wall},
               {"timed", sample.timed},
               {"restoring", sample.restoring},
               {"calls", sample.calls}};
    if (sample.device) {
      reply["device"] = *sample.device;
    }
    return reply;
  }

  const std::vector<Workload>* workloads_;
  Device device_;
  std::optional<JobRunner> runner_;
};

}  // namespace

void serve_parent(const std::vector<Workload>& workloads) {
  base::die_with_parent();
  const Channel parent{{STDIN_FILENO, "the parent's socket"}};
  Server server{workloads};
  for (auto message = parent.receive(); message && message->at("request") != "exit";
       message = parent.receive()) {
    try {
      parent.send(server.answer(*message));
    } catch (const std::exception& error) {
      parent.send({{"error", error.what()},
                   {"outcome", cli::outcome_of(error)},
                   {"out_of_memory", is_out_of_memory(error)}});
    }
  }
}

}  // namespace gpx::bench
