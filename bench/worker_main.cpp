#include "bench/worker_main.hpp"

#include <unistd.h>

#include <algorithm>

#include <gpx/gpx.hpp>

#include "bench/channel.hpp"
#include "support/exit_status.hpp"
#include "support/process.hpp"

namespace gpx::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

Json list_backend(const std::string& name) {
  const auto& backend = query_backend(name);
  Json reply{{"problems", backend.problems}, {"devices", Json::array()}};
  for (const auto& device : backend.devices) {
    reply["devices"].push_back(support::encode_device(device));
  }
  return reply;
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
    if (request == "sample") {
      return sample(message);
    }
    auto reply = Json::object();
    if (request == "prepare") {
      reply = prepare(message);
    } else if (request == "check") {
      const auto [mismatch, reference, time] = job_->check(queue_);
      reply = {
          {"mismatch", mismatch}, {"reference", reference}, {"reference_seconds", time.count()}};
    } else {
      job_->poison(queue_);
    }
    queue_.finish();
    return reply;
  }

 private:
  Json prepare(const Json& message) {
    const auto device = open_device(message.at("device").get<std::string>());
    queue_ = device.create_queue();
    // Profiling slows small launches, so the headline figure comes from a queue without it.
    profiling_queue_ = device.create_queue({.profiling = true});
    const auto workload =
        std::ranges::find(*workloads_, message.at("workload").get<std::string>(), &Workload::name);
    job_ = workload->prepare({.device = device,
                              .language = message.at("language"),
                              .variant = message.at("variant"),
                              .options = decode_values(message.at("options")),
                              .parameters = decode_values(message.at("case")),
                              .seed = message.at("seed")});
    auto info = job_->info();
    if (device.emulates_images()) {
      info.details.set("emulates_images", true);
    }
    return {{"work", info.work},
            {"details", encode(info.details)},
            {"uses_given_queue", info.uses_given_queue}};
  }

  Json sample(const Json& message) {
    const bool on_device_clock = message.at("on_device_clock");
    const std::uint64_t repetitions = message.at("repetitions");
    const auto& queue = on_device_clock ? profiling_queue_ : queue_;
    if (message.at("warm_up").get<bool>()) {
      job_->run(queue);
      queue.finish();
    }
    const auto batch = [&] {
      for (std::uint64_t done = 0; done < repetitions; ++done) {
        job_->run(queue);
      }
    };
    Event timed;
    const auto start = Clock::now();
    if (on_device_clock) {
      timed = queue.submit(batch);
    } else {
      batch();
    }
    queue.finish();
    const Seconds wall = Clock::now() - start;
    Json reply{{"wall", wall.count()}};
    if (timed) {
      reply["device"] = Seconds{timed.duration()}.count();
    }
    return reply;
  }

  const std::vector<Workload>* workloads_;
  Queue queue_;
  Queue profiling_queue_;
  std::unique_ptr<Job> job_;
};

}  // namespace

void serve_parent(const std::vector<Workload>& workloads) {
  support::die_with_parent();
  const Channel parent{{STDIN_FILENO, "the parent's socket"}};
  Server server{workloads};
  for (auto message = parent.receive(); message && message->at("request") != "exit";
       message = parent.receive()) {
    try {
      parent.send(server.answer(*message));
    } catch (const std::exception& error) {
      parent.send({{"error", error.what()}, {"outcome", support::outcome_of(error)}});
    }
  }
}

}  // namespace gpx::bench
