#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Words = std::vector<std::uint32_t>;

GPX_DEVICE_SUITE(Recordings);

constexpr const char* add_amount =
    "KERNEL void k(GLOBAL unsigned* x, unsigned amount) { x[ID(0)] += amount; }";

bool has_graphs(const DeviceInfo& device) {
  const auto is_version = [&](const char* start) {
    return device.vendor == Vendor::amd && device.runtime_version.starts_with(start);
  };
  return device.backend == "hip" && !is_version("HIP 5.") && !is_version("HIP 6.0.") &&
         !is_version("HIP 6.1.");
}

TEST_P(Recordings, RunOnlyWhenReplayedAndKeepWhatTheyUse) {
  const auto total = device.create_buffer(Words{0, 0});
  const auto recording = queue.record([&] {
    const auto add = kernel(add_amount);
    const auto scratch = device.create_buffer(8);
    queue.copy(total, scratch);
    for (std::uint32_t amount = 1; amount <= 4; ++amount) {
      queue.launch(add, {.global = 2}, scratch, amount);
    }
    queue.fill(scratch.slice(4), 0);
    queue.copy(scratch, total);
  });
  EXPECT_EQ(recording.is_native(), has_graphs(device.info()));
  EXPECT_EQ(contents(total), (Words{0, 0}));
  queue.replay(recording);
  queue.replay(recording);
  const auto other = device.create_queue();
  other.submit({queue.marker()}, [&] { other.replay(recording); }).wait();
  EXPECT_EQ(contents(total), (Words{30, 0}));
}

TEST_P(Recordings, TakeFillsImagesTransfersAndOtherRecordings) {
  const auto buffer = device.create_buffer(Words(4, 0));
  const auto image = device.create_image({2, 1}, {Channels::r, ChannelType::uint32});
  const auto result = device.create_host_buffer(16);
  const auto inner = queue.record([&] { queue.fill(buffer, uint2{1, 2}); });
  const auto outer = queue.record([&] {
    queue.replay(inner);
    queue.fill(image, uint4{9});
    queue.copy(image, buffer.slice(4));
    queue.read_async(buffer, result);
  });
  EXPECT_EQ(contents(buffer), Words(4, 0));
  queue.replay(queue.record([] {}));
  queue.replay(outer);
  queue.finish();
  EXPECT_EQ(Words(result.as<std::uint32_t>().begin(), result.as<std::uint32_t>().end()),
            (Words{1, 9, 9, 2}));
}

TEST_P(Recordings, RefuseWhatBlocksAndLeaveTheQueueUsable) {
  const auto buffer = device.create_buffer(counting(1));
  GPX_EXPECT_REFUSED(queue.record([&] { queue.write(buffer, Words{5}); }),
                     "blocking transfer cannot be recorded");
  GPX_EXPECT_REFUSED(queue.record([&] { queue.marker(); }), "event cannot be recorded");
  GPX_EXPECT_REFUSED(queue.record([&] { queue.finish(); }), "wait cannot be recorded");
  GPX_EXPECT_REFUSED(queue.record([&] { std::ignore = queue.map(buffer); }),
                     "map cannot be recorded");
  GPX_EXPECT_REFUSED(open_device(GetParam().selector).create_queue().replay(queue.record([] {})),
                     "another Device");
  EXPECT_EQ(contents(buffer), counting(1));
}

}  // namespace
}  // namespace gpx::test
