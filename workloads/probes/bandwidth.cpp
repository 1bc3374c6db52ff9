#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <mutex>

#include <gpx/error.hpp>

#include "src/base/parallel.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/path_report.hpp"
#include "workloads/common/programs.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/probes/ticker.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::Values;

enum class Operation { copy, triad, dot, fill };
const std::vector<std::string> operation_names{"copy", "triad", "dot", "fill"};
constexpr float scale = 3;
constexpr std::size_t floats_per_dot_item = 64;
constexpr std::size_t chunk_floats = std::size_t{4} << 20;

class BandwidthJob final : public bench::Job {
 public:
  explicit BandwidthJob(const bench::Setup& setup)
      : operation_{static_cast<Operation>(
            std::ranges::find(operation_names, setup.parameters.text("operation")) -
            operation_names.begin())},
        variant_{setup.variant},
        key_{scramble(setup.seed + 1)},
        floats_{setup.parameters.number("size") / sizeof(float)},
        chunk_{setup.device.create_host_buffer(std::min(floats_, chunk_floats) * sizeof(float))} {
    auto outputs = floats_;
    if (operation_ != Operation::fill) {
      program_ = build_probes(setup);
      kernel_ = program_.kernel("stream_" + setup.parameters.text("operation"));
      const auto per_item = operation_ == Operation::dot ? floats_per_dot_item : 4;
      grid_ = grid_of((floats_ + per_item - 1) / per_item,
                      std::bit_floor(std::min<std::size_t>(256, kernel_.info().max_group_size)));
      outputs = operation_ == Operation::dot ? grid_.global[0] / grid_.local[0] : floats_;
      a_ = create_input(setup.device, 0);
      b_ = operation_ == Operation::copy ? Buffer{} : create_input(setup.device, 1);
    }
    out_ = setup.device.create_buffer(outputs * sizeof(float));
  }

  [[nodiscard]] bench::JobInfo info() const override {
    const auto moved =
        static_cast<double>(out_.size() + (a_ ? a_.size() : 0) + (b_ ? b_.size() : 0));
    bench::JobInfo info{.work = moved / bytes_per_gigabyte,
                        .details = path_.details(),
                        .queue = queue_for_variant(variant_),
                        .bytes = moved};
    if (kernel_) {
      info.details = bench::describe_launch(
          info.launches.emplace_back(bench::LaunchInfo{program_, kernel_, grid_}));
    }
    return info;
  }

  /// Writes from the host: if poisoning used a fill, one that does nothing could pass the check.
  void poison(const Queue& queue) override {
    std::ranges::fill(chunk_.as<std::uint32_t>(), poison_word);
    for (std::size_t at = 0; at < out_.size(); at += chunk_.size()) {
      queue.write_async(out_.slice(at), chunk_.slice(0, std::min(chunk_.size(), out_.size() - at)));
    }
  }

  void run(const Queue& queue) override {
    const std::uint64_t vectors = floats_ / 4;
    switch (operation_) {
      case Operation::copy:
        queue.launch(kernel_, grid_, out_, a_, vectors);
        return;
      case Operation::triad:
        queue.launch(kernel_, grid_, out_, a_, b_, scale, vectors);
        return;
      case Operation::dot:
        queue.launch(kernel_, grid_, out_, a_, b_, vectors);
        return;
      case Operation::fill:
        queue.fill(out_, expected(0));
        return;
    }
  }

  bench::Check check(const Queue& queue) override {
    path_.read_from(queue);
    const auto count = out_.size() / sizeof(float);
    std::mutex mutex;
    std::string mismatch;
    for (std::size_t first = 0; first < count && mismatch.empty(); first += chunk_floats) {
      const auto values = chunk_.as<float>().first(std::min(chunk_floats, count - first));
      queue.read_async(out_.slice(first * sizeof(float)), chunk_.slice(0, values.size_bytes()));
      queue.finish();
      base::parallel_for(values.size(), operation_ == Operation::dot ? 16 : 1 << 18,
                         [&](std::size_t at, std::size_t end) {
                           for (; at < end && values[at] == expected(first + at); ++at) {
                           }
                           if (at < end) {
                             const std::scoped_lock lock{mutex};
                             mismatch = fmt::format("element {} is {}, but should be {}",
                                                    first + at, values[at], expected(first + at));
                           }
                         });
    }
    return {.mismatch = mismatch, .warnings = path_.warnings()};
  }

 private:
  /// Whole numbers below 8, so that every sum is exact in any order.
  [[nodiscard]] float input(int array, std::size_t index) const {
    return static_cast<float>(static_cast<int>((scramble(key_ + index) >> (3 * array)) & 7));
  }

  [[nodiscard]] float expected(std::size_t index) const {
    switch (operation_) {
      case Operation::copy:
        return input(0, index);
      case Operation::triad:
        return input(0, index) + (scale * input(1, index));
      case Operation::fill:
        return input(0, 0) + 0.1F;
      default:
        break;
    }
    const auto per_group = grid_.local[0] * floats_per_dot_item;
    float sum = 0;
    for (auto at = index * per_group; at < std::min((index + 1) * per_group, floats_); ++at) {
      sum += input(0, at) * input(1, at);
    }
    return sum;
  }

  [[nodiscard]] Buffer create_input(const Device& device, int array) const {
    auto buffer = device.create_buffer(floats_ * sizeof(float));
    const auto queue = device.create_queue();
    for (std::size_t first = 0; first < floats_; first += chunk_floats) {
      const auto values = chunk_.as<float>().first(std::min(chunk_floats, floats_ - first));
      base::parallel_for(values.size(), 1 << 18, [&](std::size_t at, std::size_t end) {
        for (; at < end; ++at) {
          values[at] = input(array, first + at);
        }
      });
      queue.write_async(buffer.slice(first * sizeof(float)), chunk_.slice(0, values.size_bytes()));
      queue.finish();
    }
    return buffer;
  }

  Operation operation_;
  std::string variant_;
  PathReport path_{"fill"};
  std::uint64_t key_;
  std::size_t floats_;
  HostBuffer chunk_;
  Program program_;
  Kernel kernel_;
  Grid grid_;
  Buffer a_;
  Buffer b_;
  Buffer out_;
};

std::vector<Values> bandwidth_cases(const Values& options, const std::vector<DeviceInfo>& devices) {
  std::vector<Values> list;
  for (const auto& operation : options.texts("operation")) {
    for (const auto size : fitting_sizes(options, {}, devices, [](const DeviceInfo& device) {
           return largest_buffer(device, 3);
         })) {
      if (size % sizeof(float4) != 0) {
        throw InvalidArgument{fmt::format("--size is {}, but must be a multiple of 16", size)};
      }
      list.push_back({{"operation", operation}, {"size", size}});
    }
  }
  return list;
}

}  // namespace

bench::Workload bandwidth_workload() {
  return {
      .name = "bandwidth",
      .summary = "Bytes of device memory read and written by simple kernels and by a fill",
      .unit = "GB/s",
      .variants = {"tuned", "native", "kernel"},
      .options = {choice_list("operation", "what to run", operation_names),
                  {.name = "size",
                   .kind = bench::OptionKind::size_list,
                   .help = "bytes in each array, a multiple of 16",
                   .default_value = "256MiB",
                   .value_in_all = "128MiB"}},
      .cases = bandwidth_cases,
      .prepare = [](const bench::Setup& setup) { return std::make_unique<BandwidthJob>(setup); }};
}

}  // namespace gpx::workloads
