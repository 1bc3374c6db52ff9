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

/// "argument 2 (out) has 5 at [17], against 4"; empty if none differs.
std::string difference_between(const Launch& launch, const Contents& expected,
                               const Contents& actual) {
  for (std::size_t index = 0; index < expected.size(); ++index) {
    if (expected[index] == actual[index]) {
      continue;
    }
    const auto& memory = *launch.arguments[index].memory;
    const auto parameter = parameters_of(launch.kernel).at(index);
    const auto type = memory.is_image() ? memory.pixel_type() : parameter.elements;
    if (const auto found =
            first_difference(expected[index], actual[index], type, settings().tolerance)) {
      return fmt::format("argument {}{} has {} at {}{}, against {}", index,
                         parameter.name.empty() ? "" : " (" + parameter.name + ")", found->actual,
                         type.kind == ElementType::Kind::unknown ? "32-bit word " : "",
                         found->index, found->expected);
    }
  }
  return "";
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
  if (auto text = difference_between(launch, outputs, trials.run_on(trials.own_inputs()));
      !text.empty()) {
    store_recorded(launch, {.is_unstable = true});
    return {Verdict::unstable, std::move(text)};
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
  auto difference = difference_between(launch, recorded->outputs, outputs);
  if (difference.empty()) {
    return {Verdict::same};
  }
  for (int tries = 0; tries < tries_for_a_race; ++tries) {
    if (auto text = difference_between(launch, outputs, trials.run_on(recorded->inputs));
        !text.empty()) {
      return {Verdict::unstable, std::move(text)};
    }
  }
  return {Verdict::differs, std::move(difference)};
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
