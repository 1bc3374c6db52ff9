// The callbacks of submit, record and count may release the handles that their call came through.
#include <memory>

#include "tests/support/device_test.hpp"

namespace gpx::test {
namespace {

class ReleaseInCallback : public DeviceTest {
 protected:
  void release_all() {
    own_queue.reset();
    own_device = {};
  }

  Device own_device = open_device(GetParam().selector);
  std::unique_ptr<Queue> own_queue = std::make_unique<Queue>(own_device.create_queue());
};
GPX_ON_EVERY_TARGET(ReleaseInCallback);

TEST_P(ReleaseInCallback, SubmittedWorkStillRuns) {
  const auto result = own_device.create_host_buffer(4);
  result.as<int>()[0] = 0;
  WaitList earlier{own_queue->marker()};
  const auto done = own_queue->submit(earlier, [&] {
    own_queue->read_async(own_device.create_buffer(counting(1, 7)), result);
    earlier.clear();
    release_all();
  });
  done.wait();
  EXPECT_EQ(result.as<int>()[0], 7);
}

TEST_P(ReleaseInCallback, ARecordingStillReplays) {
  const auto other = own_device.create_queue();
  const auto buffer = own_device.create_buffer(counting(1));
  auto inner = other.record([&] { other.fill(buffer, 7U); });
  other.replay(own_queue->record([&] {
    own_queue->replay(inner);
    inner = {};
    release_all();
  }));
  auto values = counting(1);
  other.read(buffer, values);
  EXPECT_EQ(values, counting(1, 7));
}

TEST_P(ReleaseInCallback, CountersAreStillRead) {
  std::vector<CounterValue> values;
  try {
    values = own_queue->count({"waves"}, [&] {
      if (own_queue) {
        release_all();
      }
    });
  } catch (const Unsupported& error) {
    GTEST_SKIP() << error.what();
  }
  ASSERT_EQ(values.size(), 1U);
  EXPECT_EQ(values[0].name, "waves");
}

}  // namespace
}  // namespace gpx::test
