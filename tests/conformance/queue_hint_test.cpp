#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

GPX_DEVICE_SUITE(Hints);

/// Each hint alone and both together.
std::vector<QueueOptions> all_combinations() {
  std::vector<QueueOptions> all;
  for (int index = 1; index < 16; ++index) {
    all.push_back(
        {.priority =
             index % 4 == 0 ? std::nullopt : std::optional{static_cast<Priority>((index % 4) - 1)},
         .throttle = index / 4 == 0 ? std::nullopt
                                    : std::optional{static_cast<Throttle>((index / 4) - 1)}});
  }
  return all;
}

TEST_P(Hints, EveryCombinationGivesAQueueThatSaysWhatWasApplied) {
  const auto& info = device.info();
  const auto buffer = device.create_buffer(4);
  std::uint32_t value = 0;
  for (auto options : all_combinations()) {
    const auto hinted = device.create_queue(options);
    const QueueHints expected{info.has_priority_hints ? options.priority : std::nullopt,
                              info.has_throttle_hints ? options.throttle : std::nullopt};
    EXPECT_EQ(hinted.applied_hints(), expected);
    hinted.submit([&] { hinted.fill(buffer, ++value); }).wait();
    EXPECT_EQ(contents(buffer), counting(1, value));

    options.strict_hints = true;
    if (expected == QueueHints{options.priority, options.throttle}) {
      EXPECT_EQ(device.create_queue(options).applied_hints(), expected);
    } else {
      GPX_EXPECT_ERROR(unsupported, device.create_queue(options), "hints", "strict");
    }
  }
  EXPECT_EQ(value, 15U);
}

TEST_P(Hints, NeverCostAQueueItsProfiling) {
  QueueOptions options{.profiling = true, .priority = Priority::high};
  const auto timed = device.create_queue(options);
  EXPECT_GE(timed.marker().duration().count(), 0);
  options.strict_hints = true;
  if (timed.applied_hints().priority) {
    EXPECT_EQ(device.create_queue(options).applied_hints().priority, Priority::high);
  } else {
    GPX_EXPECT_ERROR(unsupported, device.create_queue(options), "hints", "strict");
  }
}

TEST_P(Hints, AnInvalidValueIsRefusedOnAnyDevice) {
  GPX_EXPECT_REFUSED(device.create_queue({.priority = Priority{99}}), "priority is 99",
                     "high, medium or low");
  GPX_EXPECT_REFUSED(device.create_queue({.throttle = Throttle{-1}}), "throttle is -1");
}

}  // namespace
}  // namespace gpx::test
