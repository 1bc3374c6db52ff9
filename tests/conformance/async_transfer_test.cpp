// Transfers that do not block, from and to ordinary memory.

#include <algorithm>
#include <cstring>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Words = std::vector<std::uint32_t>;

class AsyncTransfers : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(On, AsyncTransfers, ::testing::ValuesIn(opencl_c_targets()), name_of);

TEST_P(AsyncTransfers, TakeContainersAndSpansInOrder) {
  const auto buffer = device.create_buffer(16);
  const auto first = counting(4);
  const auto second = counting(2, 8);
  Words before(4);
  Words after(4);
  const auto done = queue.submit([&] {
    queue.write_async(buffer, first);
    queue.read_async(buffer, before);
    queue.write_async(buffer.slice(4), std::as_bytes(std::span{second}));
    queue.read_async(buffer, std::span{after});
  });
  done.wait();
  EXPECT_EQ(before, first);
  EXPECT_EQ(after, (Words{0, 8, 9, 3}));
  GPX_EXPECT_REFUSED(queue.write_async(buffer.slice(4), first), "does not fit");
}

TEST_P(AsyncTransfers, MoveRectangles) {
  const auto buffer = device.create_buffer(counting(9));
  const auto from = counting(4, 20);
  Words column(3);
  queue.write_async(buffer, from, {.size = {8, 2}, .to = {.origin = {4, 1}, .row_pitch = 12}});
  queue.read_async(buffer, column, {.size = {4, 3}, .from = {.origin = {8, 0}, .row_pitch = 12}});
  queue.finish();
  EXPECT_EQ(column, (Words{2, 21, 23}));
}

// Some runtimes need a buffer between an image and memory that has gaps or is not aligned.
TEST_P(AsyncTransfers, MovePixelsWithAnyLayout) {
  const auto image = device.create_image({3, 3}, {Channels::r, ChannelType::uint32}, counting(9));
  const auto pixels = counting(4, 20);
  const Layout odd{.origin = {1, 0}, .row_pitch = 9};
  std::vector<std::byte> from(18);
  std::memcpy(&from[1], pixels.data(), 8);
  std::memcpy(&from[10], &pixels[2], 8);
  std::vector<std::byte> back(18);
  Words all(9);
  const auto done = queue.submit([&] {
    queue.write_async(image, from, {{1, 1}, {2, 2}}, odd);
    queue.read_async(image, back, {{1, 1}, {2, 2}}, odd);
    queue.read_async(image, all);
  });
  done.wait();
  EXPECT_EQ(back, from);
  EXPECT_EQ(all, (Words{0, 1, 2, 3, 20, 21, 6, 22, 23}));
}

TEST_P(AsyncTransfers, InARecordingUseTheMemoryAsItIsAtEachReplay) {
  const auto buffer = device.create_buffer(8);
  auto from = counting(2);
  Words to(2);
  const auto there_and_back = queue.record([&] {
    queue.write_async(buffer, from);
    queue.read_async(buffer, to);
  });
  for (const std::uint32_t start : {5U, 9U}) {
    std::ranges::copy(counting(2, start), from.begin());
    queue.replay(there_and_back);
    queue.finish();
    EXPECT_EQ(to, from);
  }
}

template <class Memory, class Host, class... Rest>
concept WritesLater = requires(Queue queue, Memory memory, Rest... rest) {
  queue.write_async(memory, std::declval<Host>(), rest...);
};
template <class Memory, class Host, class... Rest>
concept ReadsLater = requires(Queue queue, Memory memory, Rest... rest) {
  queue.read_async(memory, std::declval<Host>(), rest...);
};
template <class Memory, class... Rest>
constexpr bool refuses_only_temporaries =
    WritesLater<Memory, const Words&, Rest...> && !WritesLater<Memory, Words, Rest...> &&
    ReadsLater<Memory, std::span<int>, Rest...> && !ReadsLater<Memory, Words, Rest...>;
static_assert(refuses_only_temporaries<Buffer> && refuses_only_temporaries<Buffer, Rect> &&
              refuses_only_temporaries<Image>);

}  // namespace
}  // namespace gpx::test
