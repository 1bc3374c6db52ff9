#include "src/harness/worker/worker_main.hpp"

#include <unistd.h>

#include <algorithm>

#include <gpx/gpx.hpp>

#include "src/base/os/process.hpp"
#include "src/cli/exit_status.hpp"
#include "src/harness/worker/channel.hpp"

namespace gpx::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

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
    if (request == "sample") {
      return sample(message);
    }
    if (request == "release") {
      job_.reset();
      queue_ = profiling_queue_ = {};
      return Json::object();
    }
    auto reply = Json::object();
    if (request == "prepare") {
      prepare(message);
    } else if (request == "info") {
      reply = describe_job();
    } else if (request == "check") {
      const auto check = job_->check(queue_);
      reply = {{"mismatch", check.mismatch},
               {"reference", check.reference},
               {"reference_seconds", check.reference_time.count()},
               {"basis", check.basis},
               {"warnings", check.warnings},
               {"problem", check.problem},
               {"answer", check.answer}};
    } else if (request == "count") {
      reply = count(message.at("names"));
    } else {
      job_->poison(queue_);
    }
    queue_.finish();
    return reply;
  }

 private:
  void prepare(const Json& message) {
    job_.reset();
    if (!device_) {
      device_ = open_device(message.at("device").get<std::string>());
    }
    const auto workload =
        std::ranges::find(*workloads_, message.at("workload").get<std::string>(), &Workload::name);
    job_ = workload->prepare({.device = device_,
                              .language = message.at("language"),
                              .variant = message.at("variant"),
                              .options = decode_values(message.at("options")),
                              .parameters = decode_values(message.at("case")),
                              .seed = message.at("seed"),
                              .shared_file = message.at("shared_file").get<std::string>(),
                              .sweep_file = message.at("sweep_file").get<std::string>()});
    auto info = job_->info();
    queue_ = device_.create_queue(info.queue);
    // Profiling slows small launches, so the headline figure comes from a queue without it.
    info.queue.profiling = true;
    profiling_queue_ = info.has_device_time ? device_.create_queue(info.queue) : Queue{};
  }

  [[nodiscard]] Json describe_job() const {
    auto info = job_->info();
    if (device_.emulates_images()) {
      info.details.set("emulates_images", true);
    }
    return {{"work", info.work},
            {"details", encode(info.details)},
            {"has_device_time", info.has_device_time},
            {"batch", info.batch},
            {"flops", info.flops},
            {"bytes", info.bytes}};
  }

  Json count(const std::vector<std::string>& names) {
    // A first run may load code or build a kernel of the library's, which must not be counted.
    job_->poison(queue_);
    job_->run(queue_);
    // Restoring between the passes would be counted, so it is done for all of them beforehand.
    constexpr std::uint64_t max_passes = 64;
    const auto ready = restore_inputs(queue_, max_passes);
    std::uint64_t passes = 0;
    auto counters = queue_.count(names, [&] {
      ++passes;
      job_->run(queue_);
    });
    for (auto& counter : counters) {
      if (passes > ready && ready < max_passes && counter.status == CounterStatus::ok) {
        counter.status = CounterStatus::partial;
        counter.reason = "some passes ran on changed inputs; ask for fewer counters at once";
      }
    }
    return {{"counters", encode(counters)}, {"mismatch", job_->check_counters(counters)}};
  }

  /// Returns the number of runs that have their inputs, once the queue is idle.
  std::uint64_t restore_inputs(const Queue& queue, std::uint64_t runs) {
    const auto ready = std::clamp<std::uint64_t>(job_->restore_inputs(queue, runs), 1, runs);
    queue.finish();
    return ready;
  }

  struct Times {
    Seconds wall{};
    Seconds device{};
    std::optional<Seconds> own{};
  };

  void time_runs(const Queue& queue, std::uint64_t runs, bool on_device_clock, Times& total) {
    const auto batch = [&] {
      for (std::uint64_t done = 0; done < runs; ++done) {
        job_->run(queue);
        if (const auto time = job_->own_time()) {
          total.own = total.own.value_or(Seconds{}) + *time;
        }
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
    total.wall += Clock::now() - start;
    if (timed) {
      total.device += timed.duration();
    }
  }

  Json sample(const Json& message) {
    const bool on_device_clock = message.at("on_device_clock");
    const auto& queue = on_device_clock ? profiling_queue_ : queue_;
    if (message.at("warm_up").get<bool>()) {
      restore_inputs(queue, 1);
      job_->run(queue);
      queue.finish();
    }
    Times total;
    const auto start = Clock::now();
    for (std::uint64_t left = message.at("repetitions"); left != 0;) {
      const auto runs = restore_inputs(queue, left);
      time_runs(queue, runs, on_device_clock, total);
      left -= runs;
    }
    Json reply{{"wall", total.wall.count()},
               {"timed", total.own.value_or(total.wall).count()},
               {"restoring", (Clock::now() - start - total.wall) / Seconds{1}}};
    if (on_device_clock) {
      reply["device"] = total.device.count();
    }
    return reply;
  }

  const std::vector<Workload>* workloads_;
  /// A worker serves one device all its life.
  Device device_;
  Queue queue_;
  Queue profiling_queue_;
  std::unique_ptr<Job> job_;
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
