#include <fmt/format.h>

#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/parameters.hpp"
#include "src/trace/hooks/recorded.hpp"

namespace gpx::trace {
namespace {

/// A race may show only now and then, so a launch that differs is tried this often against itself.
constexpr int tries_for_a_race = 3;

struct Finding {
  Verdict verdict;
  std::string text{};
};

struct Mismatch {
  std::string text;  ///< "argument 2 (out) has 5 at [17], against 4"
  bool may_be_rounding = false;
};

std::optional<Mismatch> mismatch_in(const Launch& launch, std::size_t index,
                                    const std::string& expected, const std::string& actual) {
  const auto& memory = *launch.arguments[index].memory;
  const auto parameter = parameters_of(launch.kernel).at(index);
  const auto type = memory.is_image() ? memory.pixel_type() : parameter.elements;
  const auto found = first_difference(expected, actual, type, settings().tolerance);
  if (!found) {
    return std::nullopt;
  }
  const auto disguised = memory.is_image() ? std::nullopt : disguised_type(type, expected);
  return Mismatch{
      fmt::format("argument {}{} has {} at {}{}, against {}", index,
                  parameter.name.empty() ? "" : " (" + parameter.name + ")", found->actual,
                  type.kind == ElementType::Kind::unknown ? "32-bit word " : "", found->index,
                  found->expected),
      disguised && !first_difference(expected, actual, *disguised, settings().tolerance)};
}

/// The first that is certain, or else the first.
std::optional<Mismatch> mismatch_between(const Launch& launch, const Contents& expected,
                                         const Contents& actual) {
  std::optional<Mismatch> doubtful;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    if (expected[index] == actual[index]) {
      continue;
    }
    auto mismatch = mismatch_in(launch, index, expected[index], actual[index]);
    if (mismatch && !mismatch->may_be_rounding) {
      return mismatch;
    }
    doubtful = doubtful ? doubtful : mismatch;
  }
  return doubtful;
}

/// Runs the launch on given inputs, and in the end puts the program's own back.
class Trials {
 public:
  explicit Trials(const Launch& launch) : launch_{&launch}, own_{launch.read()} {}
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;
  ~Trials() {
    quietly("a launch's inputs were not restored", [&] { launch_->write(own_, present()); });
  }

  [[nodiscard]] const Contents& own_inputs() const { return own_; }

  const Contents& run_on(const Contents& inputs) {
    launch_->write(inputs, present());
    // If the run fails, everything counts as changed.
    present_ = Contents(own_.size());
    present_ = launch_->run();
    return *present_;
  }

 private:
  [[nodiscard]] const Contents& present() const { return present_ ? *present_ : own_; }

  const Launch* launch_;
  Contents own_;
  std::optional<Contents> present_;
};

Finding record_launch(const Launch& launch) {
  if (auto reason = reason_to_stop_recording(); !reason.empty()) {
    return {Verdict::unchecked, std::move(reason)};
  }
  Trials trials{launch};
  auto outputs = trials.run_on(trials.own_inputs());
  if (const auto own = mismatch_between(launch, outputs, trials.run_on(trials.own_inputs()))) {
    store_recorded(launch, {.is_unstable = true});
    return {Verdict::unstable, own->text};
  }
  store_recorded(launch, {.inputs = trials.own_inputs(), .outputs = std::move(outputs)});
  return {Verdict::recorded};
}

Finding compare_launch(const Launch& launch) {
  const auto recorded = take_recorded(launch);
  if (!recorded) {
    return {Verdict::unchecked, "the first arm recorded no launch with that grid and those values"};
  }
  if (recorded->is_unstable) {
    return {Verdict::unchecked, "it differs from itself on the first arm"};
  }
  Trials trials{launch};
  const auto outputs = trials.run_on(recorded->inputs);
  const auto mismatch = mismatch_between(launch, recorded->outputs, outputs);
  if (!mismatch) {
    return {Verdict::same};
  }
  if (mismatch->may_be_rounding) {
    return {Verdict::doubtful, mismatch->text};
  }
  for (int tries = 0; tries < tries_for_a_race; ++tries) {
    if (const auto own = mismatch_between(launch, outputs, trials.run_on(recorded->inputs))) {
      return {Verdict::unstable, own->text};
    }
  }
  return {Verdict::differs, mismatch->text};
}

Finding judge_launch(const Launch& launch) {
  if (auto obstacle = launch.obstacle(); !obstacle.empty()) {
    return {Verdict::unchecked, std::move(obstacle)};
  }
  try {
    return settings().check == CheckRole::record ? record_launch(launch) : compare_launch(launch);
  } catch (const std::exception& error) {
    return {Verdict::unchecked, error.what()};
  }
}

}  // namespace

void check_launch(const Launch& launch) {
  const auto [verdict, text] = judge_launch(launch);
  write_record({.kind = Kind::verdict,
                .subject = subject_for(launch.name),
                .lane = static_cast<std::uint32_t>(verdict),
                .start = now(),
                .value = static_cast<std::int64_t>(launch.number)},
               text);
}

}  // namespace gpx::trace
