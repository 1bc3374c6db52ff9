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

TEST_P(Mappings, WithoutBlockingAreValidOnceTheQueueGetsThere) {
  const auto buffer = device.create_buffer(counting(4));
  Mapping mapping;
  delay(queue);
  queue.fill(buffer, 7U);
  queue.submit([&] { mapping = queue.map_async(buffer.slice(4, 8)); }).wait();
  EXPECT_TRUE(std::ranges::equal(mapping.as<std::uint32_t>(), Words{7, 7}));
  GPX_EXPECT_REFUSED(queue.fill(buffer, 0), "mapped");
  mapping.as<std::uint32_t>()[1] = 50;
  const auto other = device.create_queue();
  queue.marker({other.submit([&] { other.unmap_async(std::move(mapping)); })});
  EXPECT_TRUE(mapping.bytes().empty());
  EXPECT_EQ(contents(buffer), (Words{7, 7, 50, 7}));
}

TEST_P(Mappings, KeepTheirAddresses) {
  const auto buffer = device.create_buffer(counting(1000));
  auto whole = queue.map_async(buffer, MapAccess::read);
  const auto* const start = whole.bytes().data();
  queue.unmap_async(std::move(whole));
  queue.fill(buffer, 3U);
  const auto part = queue.map_async(buffer.slice(400, 4));
  queue.finish();
  EXPECT_EQ(part.bytes().data(), start + 400);
  EXPECT_EQ(part.as<std::uint32_t>()[0], 3U);
}

TEST_P(Mappings, AnUnmapThatIsStillQueuedOutlivesTheBuffer) {
  const auto result = device.create_buffer(4);
  for (const bool blocks : {true, false}) {
    {
      const auto buffer = device.create_buffer(4);
      auto mapping = blocks ? queue.map(buffer) : queue.map_async(buffer);
      queue.finish();
      mapping.as<bool>()[0] = blocks;
      delay(queue);
      queue.unmap_async(std::move(mapping));
      queue.copy(buffer, result);
    }
    EXPECT_EQ(contents<std::uint8_t>(result)[0], blocks ? 1 : 0);
  }
}

TEST_P(Mappings, OfBorrowedMemoryLieInItWithoutBlockingToo) {
  auto values = counting(1000);
  const auto buffer = device.borrow_buffer(values);
  queue.fill(buffer, 5U);
  auto mapping = queue.map_async(buffer.slice(8, 4));
  queue.finish();
  EXPECT_EQ(mapping.as<std::uint32_t>().data(), &values[2]);
  EXPECT_EQ(values[2]++, 5U);
  queue.unmap_async(std::move(mapping));
  EXPECT_EQ(contents(buffer.slice(4, 12)), (Words{5, 6, 5}));
}

TEST_P(Mappings, SurviveARefusedUnmapAndMayEndInsideARecording) {
  const auto buffer = device.create_buffer(4);
  auto mapping = queue.map(buffer, MapAccess::overwrite);
  const auto unmap_on = [&](const Queue& other) { other.unmap_async(std::move(mapping)); };
  GPX_EXPECT_REFUSED(unmap_on(open_device(GetParam().selector).create_queue()), "another Device");
  GPX_EXPECT_REFUSED(queue.record([&] { unmap_on(queue); }), "unmap cannot be recorded");
  mapping.as<std::uint32_t>()[0] = 9;
  std::ignore = queue.record([&] { mapping.unmap(); });
  EXPECT_EQ(contents(buffer), Words{9});
}

class ImageMappings : public DeviceTest {
 protected:
  static constexpr ImageFormat format{Channels::r, ChannelType::uint32};

  [[nodiscard]] Words pixels_of(const Image& image, std::size_t count) const {
    Words pixels(count);
    queue.read(image, pixels);
    return pixels;
  }
};
INSTANTIATE_TEST_SUITE_P(On, ImageMappings, ::testing::ValuesIn(opencl_c_targets()), name_of);

TEST_P(ImageMappings, ShowARegionWithItsPitches) {
  for (const auto kind : {ImageKind::image3d, ImageKind::image2d_array}) {
    const auto image = device.create_image(kind, {3, 3, 2}, format, counting(18));
    auto mapping = queue.map(image, {{1, 1, 0}, {2, 2, 2}});
    EXPECT_EQ(mapping.layout().row_pitch, 8U);
    EXPECT_EQ(mapping.layout().slice_pitch, 16U);
    EXPECT_TRUE(std::ranges::equal(mapping.as<std::uint32_t>(), Words{4, 5, 7, 8, 13, 14, 16, 17}));
    mapping.as<std::uint32_t>()[6] = 99;
    mapping.unmap();
    auto expected = counting(18);
    expected[16] = 99;
    EXPECT_EQ(pixels_of(image, 18), expected);
  }
}

TEST_P(ImageMappings, WorkWithoutBlockingAndSideBySide) {
  for (const auto kind : {ImageKind::image2d, ImageKind::image1d_array}) {
    const auto image = device.create_image(kind, {2, 2}, format, counting(4));
    auto left = queue.map_async(image, {{0, 0}, {1, 2}});
    auto right = queue.map_async(image, {{1, 0}, {1, 2}}, MapAccess::overwrite);
    queue.finish();
    std::ranges::copy(Words{7, 8}, right.as<std::uint32_t>().begin());
    left.as<std::uint32_t>()[1] += 10;
    queue.unmap_async(std::move(left));
    queue.unmap_async(std::move(right));
    EXPECT_EQ(pixels_of(image, 4), (Words{0, 7, 12, 8}));
  }
}

TEST_P(ImageMappings, KeepCommandsOffTheMappedPixelsAlone) {
  const auto image = device.create_image({2, 2}, format, counting(4));
  const auto buffer = device.create_buffer(16);
  const auto recorded = queue.record([&] { queue.copy(image, buffer); });
  auto top = queue.map(image, {{0, 0}, {2, 1}});
  GPX_EXPECT_REFUSED(queue.map(image, {}, MapAccess::read), "2 x 1 x 1 pixels at 0, 0, 0");
  GPX_EXPECT_REFUSED(queue.copy(image, buffer), "still mapped");
  GPX_EXPECT_REFUSED(queue.replay(recorded), "still mapped");
  GPX_EXPECT_REFUSED(queue.map(image, {{1, 1}, {2, 1}}), "does not fit");
  queue.write(image, Words{8, 9}, {.origin = {0, 1}});
  top.unmap();
  EXPECT_EQ(pixels_of(image, 4), (Words{0, 1, 8, 9}));
}

TEST_P(ImageMappings, OfABufferImageAreThoseOfItsBuffer) {
  const auto buffer = device.create_buffer(counting(4));
  auto mapping = queue.map(device.create_image_over(buffer, format), {1, 2});
  EXPECT_EQ(mapping.layout().row_pitch, 8U);
  mapping.as<std::uint32_t>()[1] += 10;
  GPX_EXPECT_REFUSED(queue.fill(buffer, 0), "8 bytes at offset 4");
  mapping.unmap();
  EXPECT_EQ(contents(buffer), (Words{0, 1, 12, 3}));
}

static_assert(!BorrowedData<Words> && BorrowedData<Words&> && BorrowedData<std::span<int>>);
static_assert(!std::is_copy_constructible_v<Mapping>);

}  // namespace
}  // namespace gpx::test
