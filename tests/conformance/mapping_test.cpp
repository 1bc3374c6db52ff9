#include <algorithm>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Words = std::vector<std::uint32_t>;

GPX_DEVICE_SUITE(Mappings);

constexpr const char* add_ten = "KERNEL void k(GLOBAL unsigned* x) { x[ID(0)] += 10; }";

TEST_P(Mappings, SeeEarlierWorkAndAreSeenByLaterWork) {
  const auto add = kernel(add_ten);
  const auto buffer = device.create_buffer(counting(4));
  delay(queue);
  queue.launch(add, {.global = 4}, buffer);
  {
    const auto mapping = queue.map(buffer.slice(4, 8));
    EXPECT_TRUE(std::ranges::equal(mapping.as<std::uint32_t>(), Words{11, 12}));
    mapping.as<std::uint32_t>()[1] = 50;
  }
  const auto other = device.create_queue();
  other.launch(add, {.global = 4}, buffer);
  other.finish();
  EXPECT_EQ(contents(buffer), (Words{20, 21, 60, 23}));
}

TEST_P(Mappings, MoveAndEndOnce) {
  const auto buffer = device.create_buffer(counting(2));
  auto first = queue.map(buffer.slice(0, 4), MapAccess::overwrite);
  auto second = queue.map(buffer.slice(4), MapAccess::overwrite);
  first.as<std::uint32_t>()[0] = 7;
  second.as<std::uint32_t>()[0] = 8;
  first = std::move(second);
  EXPECT_EQ(contents(buffer.slice(0, 4)), Words{7});
  first.unmap();
  first.unmap();
  EXPECT_TRUE(first.bytes().empty());
  EXPECT_EQ(contents(buffer), (Words{7, 8}));
}

TEST_P(Mappings, KeepCommandsOffWhatTheHostMayWrite) {
  const auto buffer = device.create_buffer(counting(4));
  {
    const auto reading = queue.map(buffer, MapAccess::read);
    const auto again = queue.map(buffer, MapAccess::read);
    EXPECT_EQ(contents(buffer), counting(4));
    GPX_EXPECT_REFUSED(queue.map(buffer), "still mapped");
  }
  const auto inner = queue.record([&] { queue.fill(buffer, 0); });
  const auto outer = queue.record([&] { queue.replay(inner); });
  const auto writing = queue.map(buffer.slice(8));
  GPX_EXPECT_REFUSED(queue.replay(outer), "mapped");
  GPX_EXPECT_REFUSED(queue.launch(kernel(add_ten), {.global = 1}, buffer), "8 bytes at offset 8",
                     "mapped");
  GPX_EXPECT_REFUSED(queue.fill(buffer, 0), "mapped");
}

TEST_P(Mappings, OfBorrowedMemoryLieInItAndItsReleaseBringsItUpToDate) {
  const auto add = kernel(add_ten);
  auto values = counting(1000);
  {
    const auto buffer = device.borrow_buffer(values);
    queue.launch(add, {.global = 1000}, buffer);
    {
      const auto mapping = queue.map(buffer);
      EXPECT_EQ(mapping.as<std::uint32_t>().data(), values.data());
      EXPECT_EQ(values, counting(1000, 10));
      std::ranges::copy(counting(1000, 100), values.begin());
    }
    delay(queue);
    queue.launch(add, {.global = 1000}, buffer);
  }
  EXPECT_EQ(values, counting(1000, 110));
}

TEST_P(Mappings, AccessModesBindKernelsAndNotTheHost) {
  const auto from = device.create_buffer(8, {.access = MemoryAccess::read_only});
  const auto to = device.create_buffer(counting(2), {.access = MemoryAccess::write_only});
  queue.write(from, counting(2, 5));
  queue.launch(kernel("KERNEL void k(GLOBAL const int* a, GLOBAL int* b) { b[ID(0)] = a[ID(0)]; }"),
               {.global = 2}, from, to);
  EXPECT_EQ(contents(to), counting(2, 5));
  EXPECT_EQ(from.slice(4).access(), MemoryAccess::read_only);
  GPX_EXPECT_REFUSED(device.create_buffer(4, {.access = MemoryAccess{7}}), "access must be");
}

static_assert(!BorrowedData<Words> && BorrowedData<Words&> && BorrowedData<std::span<int>>);
static_assert(!std::is_copy_constructible_v<Mapping>);

}  // namespace
}  // namespace gpx::test
