#include "workloads/kernel/job/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "src/base/text.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/kernel/job/checker.hpp"
#include "workloads/kernel/job/input_ring.hpp"

namespace gpx::workloads::kernel {
namespace {

/// The index of the step that the case times; nothing if it times them all.
std::optional<std::size_t> timed_step(const bench::Values& parameters) {
  return parameters.has("step")
             ? std::optional{*base::parse_whole_number(base::before(parameters.text("step"), ":")) -
                             1}
             : std::nullopt;
}

/// `--flops` or `--bytes`: the whole has those of the command line, or else the sum of its steps'.
double amount_of(const std::string& name, const bench::Values& options, const Steps& steps,
                 std::optional<std::size_t> timed) {
  const auto amount = [&](const bench::Values& given, const Step& step) {
    return given.has(name)
               ? static_cast<double>(evaluate_size(given.text(name), step.names, "--" + name))
               : 0;
  };
  if (!timed && options.has(name)) {
    return amount(options, steps.list.front());
  }
  double total = 0;
  for (const auto& step :
       timed ? std::span{steps.list}.subspan(*timed, 1) : std::span{steps.list}) {
    if (!step.clause.options.has(name)) {
      return 0;
    }
    total += amount(step.clause.options, step);
  }
  return total;
}

bench::JobInfo describe_job(const bench::Setup& setup, const Steps& steps) {
  const auto timed = timed_step(setup.parameters);
  bench::JobInfo info{.work = microsecond,
                      .flops = amount_of("flops", setup.options, steps, timed),
                      .bytes = amount_of("bytes", setup.options, steps, timed)};
  info.details = steps.list[timed.value_or(0)].details;
  if (!timed && steps.list.size() > 1) {
    info.details = {{"compiler", info.details.text("compiler")},
                    {"flags", info.details.text("flags")}};
    if (std::ranges::any_of(steps.list,
                            [](const Step& step) { return step.details.has("takes_images"); })) {
      info.details.set("takes_images", true);
    }
  }
  info.details.set("timed_inputs", setup.options.text("timed-inputs"));
  return info;
}

class KernelJob final : public bench::Job {
 public:
  KernelJob(const bench::Setup& setup, const Steps& steps)
      : device_{setup.device},
        work_{bind_steps(setup, steps)},
        checker_{setup, work_},
        info_{describe_job(setup, steps)},
        restores_{setup.options.text("timed-inputs") == "fresh"} {
    const std::span<const Launch> all{work_.launches};
    const auto step = timed_step(setup.parameters);
    before_ = all.first(step.value_or(0));
    timed_ = step ? all.subspan(*step, 1) : all;
    after_ = all.subspan(before_.size() + timed_.size());
    for (const auto& launch : timed_) {
      info_.launches.push_back(
          {steps.program, launch.kernel, launch.grid, launch.local_argument_bytes});
    }
  }

  [[nodiscard]] bench::JobInfo info() const override { return info_; }

  /// A kernel may read what it writes, so the inputs take the poison's place.
  void poison(const Queue& queue) override {
    for (const auto& resource : work_.resources) {
      resource.array.write(queue, resource.argument.data.bytes);
      resource.array.write_guards(queue);
    }
    launch(queue, before_);
    has_run_ = false;
  }

  std::uint64_t restore_inputs(const Queue& queue, std::uint64_t runs) override {
    if (!knows_changes_ && has_run_) {
      std::ignore = run_from_inputs(queue);
      poison(queue);
    }
    if (!knows_changes_) {
      return 1;
    }
    return ring_ ? ring_->restore(queue, runs) : runs;
  }

  void run(const Queue& queue) override {
    launch(queue, ring_ ? ring_->next() : timed_);
    has_run_ = true;
  }

  /// Checks one run of all the steps from the user's inputs.
  bench::Check check(const Queue& queue) override {
    const auto outputs = run_from_inputs(queue);
    for (const auto& resource : work_.resources) {
      if (const auto place = resource.array.find_stray_write(queue); !place.empty()) {
        return {fmt::format("the kernel wrote up to {} {}, which has {} bytes", place,
                            resource.name, resource.argument.data.bytes.size())};
      }
    }
    poison(queue);
    return checker_.check(outputs);
  }

 private:
  static void launch(const Queue& queue, std::span<const Launch> launches) {
    for (const auto& step : launches) {
      queue.launch(step.kernel, step.grid, step.arguments);
    }
  }

  [[nodiscard]] std::vector<Bytes> read_all(const Queue& queue) const {
    std::vector<Bytes> contents;
    contents.reserve(work_.resources.size());
    for (const auto& resource : work_.resources) {
      contents.push_back(resource.array.read(queue));
    }
    return contents;
  }

  /// Returns the outputs. The first time, it also finds what the timed steps change.
  std::vector<Bytes> run_from_inputs(const Queue& queue) {
    poison(queue);
    const bool learns = !std::exchange(knows_changes_, true);
    auto start = learns && !before_.empty() ? read_all(queue) : std::vector<Bytes>{};
    launch(queue, timed_);
    auto outputs = learns || after_.empty() ? read_all(queue) : std::vector<Bytes>{};
    if (learns) {
      plan_restoring(start, outputs);
    }
    launch(queue, after_);
    return after_.empty() ? outputs : read_all(queue);
  }

  [[nodiscard]] bool may_be_read(std::size_t resource) const {
    return std::ranges::any_of(timed_, [&](const Launch& step) {
      return std::ranges::any_of(
          step.uses, [&](const auto& use) { return use.resource == resource && use.may_read; });
    });
  }

  /// `start` is empty if the timed steps start from the user's inputs.
  void plan_restoring(const std::vector<Bytes>& start, const std::vector<Bytes>& end) {
    std::map<std::size_t, Bytes> inputs;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < end.size(); ++index) {
      const auto& resource = work_.resources[index];
      const auto& input = start.empty() ? resource.argument.data.bytes : start[index];
      if (may_be_read(index) && end[index] != input) {
        inputs[index] = input;
        names.push_back(resource.name);
      }
    }
    if (!inputs.empty()) {
      info_.details.set(restores_ ? "restored" : "reused", base::join(names, " "));
    }
    if (!inputs.empty() && restores_) {
      ring_.emplace(device_, work_, timed_, std::move(inputs));
    }
  }

  Device device_;
  Work work_;
  Checker checker_;
  bench::JobInfo info_;
  bool restores_;
  /// The steps that the case times, and those around them.
  std::span<const Launch> before_;
  std::span<const Launch> timed_;
  std::span<const Launch> after_;
  bool has_run_ = false;
  bool knows_changes_ = false;
  std::optional<InputRing> ring_;
};

}  // namespace

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup) {
  try {
    return std::make_unique<KernelJob>(setup, build_steps(setup));
  } catch (const NoValue& error) {
    if (setup.options.has("sweep")) {
      throw Unsupported{error.what()};
    }
    throw;
  }
}

}  // namespace gpx::workloads::kernel
