#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "workloads/sha256/jobs.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

constexpr std::array wave_counters{"waves", "SQ_WAVES", "smsp__warps_launched",
                                   "smsp__warps_launched.sum"};
/// The L2 counters are not listed: either hits or misses may be 0, though not both.
constexpr std::array nonzero_counters{"gpu_cycles", "busy_cycles", "vector_instructions",
                                      "command_processor_busy"};

/// The plain SHA-256 job, which also knows what its counters must read.
class CountedJob final : public bench::Job {
 public:
  explicit CountedJob(const bench::Setup& setup) : hashing_{sha256::prepare_resident_job(setup)} {
    const auto group_size = hashing_->info().details.numbers("group_size").front();
    const auto wave_size = setup.device.info().subgroup_size;
    groups_ = (setup.parameters.number("messages") + group_size - 1) / group_size;
    waves_per_group_ = (group_size + wave_size - 1) / wave_size;
  }

  [[nodiscard]] bench::JobInfo info() const override { return hashing_->info(); }
  void poison(const Queue& queue) override { hashing_->poison(queue); }
  void run(const Queue& queue) override { hashing_->run(queue); }
  bench::Check check(const Queue& queue) override { return hashing_->check(queue); }

  [[nodiscard]] std::string check_counters(
      const std::vector<CounterValue>& counters) const override {
    int idle_l2_counters = 0;
    for (const auto& [name, status, value, reason] : counters) {
      if (!value) {
        continue;
      }
      const auto cause = reason.empty() ? "" : "; " + reason;
      if (std::ranges::count(wave_counters, name) != 0 &&
          *value != static_cast<double>(groups_ * waves_per_group_)) {
        return fmt::format("{} reads {}, but {} groups of {} waves make {}{}", name, *value,
                           groups_, waves_per_group_, groups_ * waves_per_group_, cause);
      }
      if (*value == 0 && std::ranges::count(nonzero_counters, name) != 0) {
        return fmt::format("{} reads 0, although the kernel ran{}", name, cause);
      }
      const bool is_whole_l2 =
          status == CounterStatus::ok && (name == "l2_hits" || name == "l2_misses");
      idle_l2_counters += *value == 0 && is_whole_l2 ? 1 : 0;
    }
    return idle_l2_counters == 2
               ? "l2_hits and l2_misses both read 0, although the kernel read memory"
               : "";
  }

 private:
  std::unique_ptr<bench::Job> hashing_;
  std::uint64_t groups_;
  std::uint64_t waves_per_group_;
};

}  // namespace

bench::Workload counters_workload() {
  return {.name = "counters",
          .summary = "The plain SHA-256 kernel under hardware counters, which it checks",
          .unit = "GB/s",
          .variants = {"plain"},
          .options = {{"messages", bench::OptionKind::size, "of 1KiB each",
                       std::to_string(sha256::default_messages)}},
          .cases =
              [](bench::Values options, const std::vector<DeviceInfo>& devices) {
                options.set("message-size", std::vector<std::uint64_t>{1024});
                return sha256_workload().cases(options, devices);
              },
          .prepare = [](const bench::Setup& setup) { return std::make_unique<CountedJob>(setup); },
          .counters = {"waves", "gpu_cycles", "busy_cycles", "vector_instructions", "l2_hits",
                       "l2_misses"}};
}

}  // namespace gpx::workloads
