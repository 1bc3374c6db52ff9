#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Words = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;

GPX_DEVICE_SUITE(Buffers);

TEST_P(Buffers, StartAsACopyOfHostData) {
  auto values = counting(1000);
  const auto buffer = device.create_buffer(std::span{values});
  std::ranges::fill(values, 0);
  EXPECT_EQ(buffer.size(), 4000U);
  EXPECT_EQ(contents(buffer), counting(1000));
}

TEST_P(Buffers, BlockingTransfersAreDoneWithHostMemoryOnReturn) {
  const auto buffer = device.create_buffer(4000);
  auto values = counting(1000);
  delay(queue);
  queue.write(buffer, values);
  std::ranges::fill(values, 0);
  delay(queue);
  queue.read(buffer, values);
  EXPECT_EQ(values, counting(1000));
}

TEST_P(Buffers, AnotherQueueSeesABlockingWriteAtOnce) {
  const auto other = device.create_queue();
  for (const std::size_t count : {1U, 1U << 10, 1U << 20}) {
    const auto buffer = device.create_buffer(count * sizeof(std::uint32_t));
    std::vector<std::uint32_t> seen(count);
    for (std::uint32_t round = 0; round < 20; ++round) {
      if (round == 1) {
        delay(queue);
      }
      const std::vector written(count, round);
      queue.write(buffer, written);
      other.read(buffer, seen);
      ASSERT_TRUE(seen == written) << count << " words in round " << round;
    }
  }
}

TEST_P(Buffers, SlicesGiveAnyOffset) {
  const auto buffer = device.create_buffer(Bytes(8, 0));
  queue.write(buffer.slice(1).slice(2, 4), Bytes{1, 2, 3});
  EXPECT_EQ(contents<std::uint8_t>(buffer), (Bytes{0, 0, 0, 1, 2, 3, 0, 0}));
  EXPECT_EQ(contents<std::uint8_t>(buffer.slice(4, 3)), (Bytes{2, 3, 0}));
}

TEST_P(Buffers, AHostBuffersSliceRunsToItsEnd) {
  const auto host = device.create_host_buffer(10);
  EXPECT_EQ(host.slice(3).bytes().data(), &host.bytes()[3]);
  EXPECT_EQ(host.slice(3).size(), 7U);
  GPX_EXPECT_REFUSED(host.slice(11), "a slice");
}

TEST_P(Buffers, AnAlignedSliceIsAKernelArgumentThatOutlivesItsBuffer) {
  const auto add = kernel("KERNEL void k(GLOBAL unsigned* x) { x[ID(0)] += 1000; }");
  const auto alignment = device.info().buffer_alignment;
  const auto words = static_cast<std::uint32_t>(alignment / 4);
  const auto slice = device.create_buffer(counting(alignment)).slice(alignment, 8);
  queue.launch(add, {.global = 2}, slice);
  EXPECT_EQ(contents(slice), counting(2, 1000 + words));
  GPX_EXPECT_REFUSED(queue.launch(add, {.global = 1}, slice.slice(4)), "multiple of");
  GPX_EXPECT_REFUSED(queue.launch(add, {.global = 1}, slice.slice(0, 0)), "0 bytes");
}

TEST_P(Buffers, AsynchronousTransfersKeepTheirMemoryAlive) {
  const auto buffer = device.create_buffer(4000);
  const auto result = device.create_host_buffer(4000);
  {
    const auto source = device.create_host_buffer(4004);
    std::ranges::copy(counting(1001), source.as<std::uint32_t>().begin());
    delay(queue);
    queue.write_async(buffer, source.slice(4, 4000));
  }
  queue.submit([&] { queue.read_async(buffer, result); }).wait();
  EXPECT_TRUE(std::ranges::equal(result.as<std::uint32_t>(), counting(1000, 1)));
}

TEST_P(Buffers, CopyBetweenAndWithinBuffers) {
  const auto from = device.create_buffer(Bytes{1, 2, 3, 4, 5});
  const auto to = device.create_buffer(Bytes(8, 0));
  queue.copy(from.slice(1, 3), to.slice(1));
  queue.copy(to.slice(0, 4), to.slice(4));
  EXPECT_EQ(contents<std::uint8_t>(to), (Bytes{0, 2, 3, 4, 0, 2, 3, 4}));
  GPX_EXPECT_REFUSED(queue.copy(to.slice(0, 4), to.slice(3)), "overlaps");
  GPX_EXPECT_REFUSED(queue.copy(to, from), "8 bytes", "5 bytes");
}

TEST_P(Buffers, FillWithEveryPatternSize) {
  const auto check = [&]<std::size_t Size>(std::array<std::uint8_t, Size> pattern) {
    std::iota(pattern.begin(), pattern.end(), std::uint8_t{1});
    Bytes expected(Size * 13, 0xee);
    const auto buffer = device.create_buffer(expected);
    queue.fill(buffer.slice(Size, Size * 11), pattern);
    for (std::size_t at = Size; at < Size * 12; ++at) {
      expected[at] = pattern[at % Size];
    }
    EXPECT_EQ(contents<std::uint8_t>(buffer), expected) << Size;
  };
  [&]<std::size_t... Power>(std::index_sequence<Power...>) {
    (check(std::array<std::uint8_t, std::size_t{1} << Power>{}), ...);
  }(std::make_index_sequence<8>{});

  const auto buffer = device.create_buffer(32);
  queue.fill(buffer, uint4{7, 8, 7, 8});
  EXPECT_EQ(contents(buffer), (Words{7, 8, 7, 8, 7, 8, 7, 8}));
}

TEST_P(Buffers, AShortFillAtAnyOffsetTouchesNothingElse) {
  Bytes expected(24);
  const auto buffer = device.create_buffer(expected);
  std::uint8_t value = 0;
  for (std::size_t offset = 0; offset < 8; ++offset) {
    for (std::size_t size = 1; size < 10; ++size) {
      queue.fill(buffer.slice(offset, size), ++value);
      std::ranges::fill(std::span{expected}.subspan(offset, size), value);
      ASSERT_EQ(contents<std::uint8_t>(buffer), expected) << size << " at " << offset;
    }
  }
  queue.fill(buffer.slice(18, 4), std::uint16_t{0x0201});
  EXPECT_EQ(contents<std::uint8_t>(buffer.slice(17)), (Bytes{0, 1, 2, 1, 2, 0, 0}));
}

TEST_P(Buffers, CommandsReachPast4GiB) {
  constexpr std::size_t size = (std::size_t{9} << 29) + 100;
  if (device.info().max_buffer_size < size || device.info().global_memory < 4 * size) {
    GTEST_SKIP() << "the device has too little memory";
  }
  const auto buffer = device.create_buffer(size);
  queue.fill(buffer.slice(0, 4), std::uint8_t{1});
  queue.fill(buffer.slice(3), std::uint8_t{2});
  queue.write(buffer.slice(size - 2), Bytes{3, 4});
  queue.copy(buffer.slice(size - 2, 1), buffer.slice(size - 4));
  queue.fill(buffer.slice(size - 1), std::uint8_t{5});
  EXPECT_EQ(contents<std::uint8_t>(buffer.slice(2, 2)), (Bytes{1, 2}));
  for (std::size_t at = std::size_t{1} << 30; at < size; at += std::size_t{1} << 30) {
    EXPECT_EQ(contents<std::uint8_t>(buffer.slice(at - 1, 2)), (Bytes{2, 2})) << at;
  }
  EXPECT_EQ(contents<std::uint8_t>(buffer.slice(size - 5)), (Bytes{2, 3, 2, 3, 5}));
}

TEST_P(Buffers, RefuseBadFills) {
  const auto buffer = device.create_buffer(768);
  GPX_EXPECT_REFUSED(queue.fill(buffer, std::array<char, 3>{}), "3 bytes", "1, 2, 4");
  GPX_EXPECT_REFUSED(queue.fill(buffer, std::array<char, 256>{}), "256 bytes");
  GPX_EXPECT_REFUSED(queue.fill(buffer.slice(2, 4), 0), "offset 2");
  GPX_EXPECT_REFUSED(queue.fill(buffer.slice(0, 6), 0), "6 bytes");
}

TEST_P(Buffers, EmptyTransfersDoNothing) {
  const auto buffer = device.create_buffer(counting(2));
  Words nothing;
  queue.write(buffer, nothing);
  queue.read(buffer.slice(8), nothing);
  queue.copy(buffer.slice(4, 0), buffer);
  queue.fill(buffer.slice(4, 0), 9);
  EXPECT_EQ(contents(buffer), counting(2));
}

TEST_P(Buffers, RefuseWhatDoesNotFit) {
  constexpr auto huge = std::numeric_limits<std::size_t>::max();
  const auto buffer = device.create_buffer(16);
  GPX_EXPECT_REFUSED(device.create_buffer(0), "at least 1 byte");
  GPX_EXPECT_REFUSED(device.create_host_buffer(0), "at least 1 byte");
  GPX_EXPECT_ERROR(out_of_memory, device.create_buffer(huge), "at most");
  GPX_EXPECT_REFUSED(queue.write(buffer, counting(5)), "20 bytes", "16 bytes");
  GPX_EXPECT_REFUSED(queue.read(buffer.slice(1), counting(4)), "16 bytes", "15 bytes");
  GPX_EXPECT_REFUSED(buffer.slice(17), "offset 17");
  GPX_EXPECT_REFUSED(buffer.slice(8, huge), "does not fit");
  GPX_EXPECT_REFUSED(device.create_host_buffer(8).slice(4, 5), "does not fit");
}

TEST_P(Buffers, RefuseEmptyAndForeignHandles) {
  const auto other = open_device(GetParam().selector);
  const auto foreign = other.create_buffer(4);
  const auto touch = kernel("KERNEL void k(GLOBAL int* x) { x[0] = 1; }");
  GPX_EXPECT_REFUSED(queue.write(Buffer{}, counting(1)), "buffer is empty");
  GPX_EXPECT_REFUSED(Queue{}.finish(), "queue is empty");
  GPX_EXPECT_REFUSED(contents(foreign), "another Device");
  GPX_EXPECT_REFUSED(queue.launch(touch, {.global = 1}, foreign), "buffer belongs to another");
  GPX_EXPECT_REFUSED(other.create_queue().launch(touch, {.global = 1}, foreign), "kernel belongs");
  GPX_EXPECT_REFUSED(queue.marker({other.create_queue().marker()}), "event belongs");
}

TEST_P(Buffers, QueuedWorkOutlivesEveryHandleThatItUses) {
  const auto result = device.create_buffer(4000);
  Event done;
  {
    const auto brief = device.create_queue();
    const auto twice = kernel(
        "KERNEL void k(GLOBAL unsigned* to, GLOBAL unsigned* from) { to[ID(0)] = from[ID(0)] + 5; "
        "}");
    const auto input = device.create_buffer(counting(1000));
    delay(brief);
    done = brief.submit([&] { brief.launch(twice, {.global = 1000}, result, input); });
  }
  const auto reuse = device.create_buffer(Words(1000, 0));
  done.wait();
  EXPECT_EQ(contents(result), counting(1000, 5));
}

}  // namespace
}  // namespace gpx::test
