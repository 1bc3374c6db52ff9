#include <algorithm>
#include <cmath>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/pixel_model.hpp"

namespace gpx::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

class Images : public DeviceTest {
 protected:
  template <class T = std::uint8_t>
  [[nodiscard]] std::vector<T> pixels(const Image& image) const {
    const auto size = image.size();
    std::vector<T> values(size[0] * size[1] * std::max<std::size_t>(size[2], 1) *
                          image.format().pixel_bytes() / sizeof(T));
    queue.read(image, values);
    return values;
  }

  template <class T, class Color>
  [[nodiscard]] std::vector<T> filled(ChannelType type, const Color& color) const {
    const auto image = device.create_image({1, 1}, {Channels::rgba, type});
    queue.fill(image, color);
    return pixels<T>(image);
  }

  static constexpr ImageFormat r8{Channels::r, ChannelType::uint8};
};
GPX_ON_EVERY_IMAGE_TARGET(Images);

TEST_P(Images, SayWhetherTheyAreEmulated) {
  const auto image = device.create_image({3, 2}, r8);
  EXPECT_EQ(image.is_emulated(), GetParam().emulates_images || !device.info().has_image_hardware);
  EXPECT_EQ(image.is_emulated(), device.emulates_images());
  EXPECT_EQ(image.size(), (Range{3, 2}));
  EXPECT_GE(device.image_formats().size(),
            image.is_emulated() || device.info().backend == "hip" ? 40U : 24U);
}

TEST_P(Images, EveryFormatSurvivesEveryCopy) {
  for (const Range size : {Range{7, 5}, Range{7, 5, 3}}) {
    for (const auto& format : device.image_formats(size.dimensions())) {
      const ModelImage model{size, format};
      const auto second = device.create_image(size, format);
      const auto third = device.create_image(size, format);
      const auto buffer = device.create_buffer(model.bytes.size() + 16).slice(16);
      queue.copy(device.create_image(size, format, model.bytes), second);
      queue.copy(second, buffer);
      queue.copy(buffer, third);
      ASSERT_EQ(pixels(third), model.bytes) << to_string(format);
    }
  }
}

TEST_P(Images, RegionsAndHostPitches) {
  const auto image = device.create_image({4, 3}, r8, Bytes(12, 0));
  queue.write(image, Bytes{9, 1, 2, 9, 3, 4}, {{1, 1}, {2, 2}}, {.origin = 1, .row_pitch = 3});
  queue.copy(image, image, {{1, 2}, {2, 1}}, {2, 0});
  EXPECT_EQ(pixels(image), (Bytes{0, 0, 3, 4, 0, 1, 2, 0, 0, 3, 4, 0}));

  const auto pinned = device.create_host_buffer(4);
  const auto volume = device.create_image({2, 2, 2}, r8, Bytes(8, 7));
  queue.read_async(image, pinned, {.origin = {2, 1}});
  queue.write_async(volume, pinned, {{1, 0, 0}, {1, 2, 2}});
  queue.copy(image, volume, {{3, 0}, {1, 1}}, {0, 1, 1});
  EXPECT_EQ(pixels(volume), (Bytes{7, 2, 7, 0, 7, 4, 4, 0}));
}

TEST_P(Images, CopyWithASliceThatStartsAtAnyByte) {
  for (const auto type : {ChannelType::uint8, ChannelType::uint32}) {
    const ModelImage model{{3, 2}, {Channels::rgba, type}};
    for (const std::size_t offset : {1U, 2U, 4U, 16U, 1000U}) {
      Bytes expected(offset, 0xee);
      expected.insert(expected.end(), model.bytes.begin(), model.bytes.end());
      expected.push_back(0xee);
      const auto buffer = device.create_buffer(Bytes(expected.size(), 0xee));
      queue.copy(device.create_image({3, 2}, model.format, model.bytes), buffer.slice(offset));
      EXPECT_EQ(contents<std::uint8_t>(buffer), expected) << offset;

      const auto image = device.create_image({3, 2}, model.format);
      queue.copy(device.create_buffer(expected).slice(offset), image);
      EXPECT_EQ(pixels(image), model.bytes) << offset;
      const auto on_host = std::span{expected}.subspan(offset, model.bytes.size());
      EXPECT_EQ(pixels(device.create_image({3, 2}, model.format, on_host)), model.bytes) << offset;
    }
  }
}

TEST_P(Images, TransferWithPinnedMemoryOfAnyLayout) {
  const ModelImage model{{2, 2, 2}, {Channels::r, ChannelType::uint32}};
  const auto row = 2 * model.format.pixel_bytes();
  for (const Layout layout : {Layout{.origin = 8}, Layout{.origin = 3}, Layout{{4, 1, 1}, 12, 36},
                              Layout{{1, 1, 0}, 11, 33}}) {
    const auto row_pitch = layout.row_pitch != 0 ? layout.row_pitch : row;
    const auto slice_pitch = layout.slice_pitch != 0 ? layout.slice_pitch : 2 * row;
    Bytes expected(128, 0xee);
    for (std::size_t at = 0; at < model.bytes.size(); ++at) {
      expected[layout.origin[0] + (at % row) + ((layout.origin[1] + (at / row % 2)) * row_pitch) +
               ((layout.origin[2] + (at / row / 2)) * slice_pitch)] = model.bytes[at];
    }
    const auto pinned = device.create_host_buffer(expected.size());
    const auto seen = pinned.as<std::uint8_t>();
    std::ranges::fill(seen, 0xee);
    queue.read_async(device.create_image({2, 2, 2}, model.format, model.bytes), pinned, {}, layout);
    queue.finish();
    EXPECT_EQ(Bytes(seen.begin(), seen.end()), expected) << layout.origin[0];

    std::ranges::copy(expected, seen.begin());
    const auto image = device.create_image({2, 2, 2}, model.format);
    queue.write_async(image, pinned, {}, layout);
    EXPECT_EQ(pixels(image), model.bytes) << layout.origin[0];
  }
}

TEST_P(Images, CopyBetweenRegionsOfOneImageThatShareRowsOrColumns) {
  const auto image = device.create_image({4, 2}, r8, Bytes{1, 2, 3, 4, 5, 6, 7, 8});
  queue.copy(image, image, {{0, 0}, {2, 2}}, {2, 0});
  EXPECT_EQ(pixels(image), (Bytes{1, 2, 1, 2, 5, 6, 5, 6}));
  queue.replay(queue.record([&] { queue.copy(image, image, {{0, 1}, {3, 1}}, {1, 0}); }));
  EXPECT_EQ(pixels(image), (Bytes{1, 5, 6, 5, 5, 6, 5, 6}));
}

TEST_P(Images, AFillTouchesItsRegionAloneInEveryFormat) {
  for (const auto& format : device.image_formats(3)) {
    ModelImage model{{5, 4, 3}, format};
    const auto before = model;
    const auto image = device.create_image({5, 4, 3}, format, model.bytes);
    const Region region{{1, 2, 1}, {3, 1, 2}};
    if (kind_of(format) == ColorKind::real) {
      queue.fill(image, float4{1, 0, 0, 1}, region);
    } else if (kind_of(format) == ColorKind::signed_integer) {
      queue.fill(image, int4{1, 0, 0, 1}, region);
    } else {
      queue.fill(image, uint4{1, 0, 0, 1}, region);
    }
    model.bytes = pixels(image);
    for (long index = 0; index < 60; ++index) {
      const std::array at{index % 5, index / 5 % 4, index / 20};
      const bool is_inside = at[0] >= 1 && at[0] <= 3 && at[1] == 2 && at[2] >= 1;
      const Color color{1, 0, 0, 1};
      ASSERT_EQ(model.pixel(at), is_inside ? color : before.pixel(at))
          << to_string(format) << " at " << index;
    }
  }
}

TEST_P(Images, AFillRoundsAndSaturates) {
  using enum ChannelType;
  EXPECT_EQ(filled<std::uint8_t>(unorm8, float4{0.25F, 2, -1, NAN}), (Bytes{64, 255, 0, 0}));
  EXPECT_EQ(filled<std::uint16_t>(unorm16, float4{0.25F, 1, 0.999F, 0}),
            (std::vector<std::uint16_t>{16384, 65535, 65469, 0}));
  // NVIDIA's OpenCL has no snorm8.
  if (std::ranges::count(device.image_formats(), ImageFormat{.type = snorm8}) != 0) {
    EXPECT_EQ(filled<std::int8_t>(snorm8, float4{-0.25F, -3, 0.25F, 1}),
              (std::vector<std::int8_t>{-32, -127, 32, 127}));
  }
  EXPECT_EQ(filled<std::uint16_t>(float16, float4{1.0009F, -2, 65504, 0}),
            (std::vector<std::uint16_t>{0x3c01, 0xc000, 0x7bff, 0}));
  EXPECT_EQ(filled<std::uint8_t>(uint8, uint4{1, 255, 256, ~0U}), (Bytes{1, 255, 255, 255}));
  EXPECT_EQ(filled<std::int16_t>(int16, int4{-5, -40000, 40000, 0}),
            (std::vector<std::int16_t>{-5, -32768, 32767, 0}));
}

TEST_P(Images, ALargeFillReachesEveryRow) {
  const auto image = device.create_image({2500, 2000}, {Channels::r, ChannelType::uint32});
  queue.fill(image, uint4{1});
  queue.fill(image, uint4{0x01020304}, {.origin = {1, 1}});
  const auto values = pixels<std::uint32_t>(image);
  EXPECT_EQ(std::ranges::count(values, 1U), 4499);
  EXPECT_EQ(std::ranges::count(values, 0x01020304U), 2499 * 1999);
}

TEST_P(Images, RefuseMistakes) {
  const auto image = device.create_image({4, 3}, r8);
  GPX_EXPECT_REFUSED(device.create_image(Range{}, r8), "1, 2 or 3 dimensions");
  GPX_EXPECT_REFUSED(device.create_image({4, 0}, r8), "4 x 0", "from 1 up to");
  GPX_EXPECT_REFUSED(device.create_image({1 << 25, 1}, r8), "from 1 up to");
  GPX_EXPECT_REFUSED(device.create_image({4, 3}, {Channels{3}}), "gpx::Channels");
  GPX_EXPECT_REFUSED(device.create_image({4, 3}, r8, Bytes(11)), "12 bytes", "got 11");
  GPX_EXPECT_REFUSED(queue.write(image, Bytes(11)), "source has 11");
  GPX_EXPECT_REFUSED(queue.copy(image, device.create_buffer(11)), "target has 11");
  GPX_EXPECT_REFUSED(queue.fill(image, uint4{}, {{2, 0}, {3, 1}}), "3 x 1 at 2 x 0", "4 x 3");
  GPX_EXPECT_REFUSED(queue.fill(image, uint4{}, {{}, {1, 1, 2}}), "does not fit");
  GPX_EXPECT_REFUSED(queue.fill(image, float4{}), "float4", "r-uint8", "uint4");
  GPX_EXPECT_REFUSED(queue.copy(image, image, {{}, {2, 2}}, {1, 1}), "overlaps");
  GPX_EXPECT_REFUSED(queue.copy(image, device.create_image({4, 3}, {})), "r-uint8", "rgba-unorm8");
  if (const ImageFormat rg{Channels::rg}; std::ranges::count(device.image_formats(), rg) == 0) {
    GPX_EXPECT_ERROR(unsupported, device.create_image({4, 3}, rg), "rg-unorm8", "emulate");
  }
}

}  // namespace
}  // namespace gpx::test
