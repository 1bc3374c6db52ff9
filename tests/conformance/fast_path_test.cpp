#include <cstring>
#include <random>

#include <gpx/testing/values.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/pixel_model.hpp"

namespace gpx::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Each fast path against the runtime's own call, or against the host.
class FastPaths : public DeviceTest {
 protected:
  template <std::size_t Size>
  void expect_fill(std::size_t offset, std::size_t size) {
    auto model = testing::random_values<std::uint8_t>(offset + size + 40, random());
    const auto buffer = device.create_buffer(model);
    std::array<std::uint8_t, Size> pattern{};
    std::ranges::copy(testing::random_values<std::uint8_t>(Size, random()), pattern.begin());
    fast.fill(buffer.slice(offset, size), pattern);
    fast.finish();
    for (std::size_t at = 0; at < size; ++at) {
      model[offset + at] = pattern.at(at % Size);
    }
    ASSERT_EQ(contents<std::uint8_t>(buffer), model)
        << size << " bytes at " << offset << " by " << Size;
  }

  template <std::size_t... Sizes>
  void expect_fills() {
    (expect_fill<Sizes>(Sizes * (random() % 40), Sizes * (1 + (random() % (40'000 / Sizes)))), ...);
  }

  [[nodiscard]] Bytes filled(const Queue& by, const ModelImage& model, const Region& region) const {
    const auto image = device.create_image({64, 300}, model.format, model.bytes);
    if (kind_of(model.format) == ColorKind::real) {
      by.fill(image, float4{0.25F, 1, 0.75F, 0}, region);
    } else if (kind_of(model.format) == ColorKind::signed_integer) {
      by.fill(image, int4{-7, 100, -100'000, 1}, region);
    } else {
      by.fill(image, uint4{7, 200, 100'000, 1}, region);
    }
    auto bytes = model.bytes;
    by.read(image, bytes);
    return bytes;
  }

  Queue fast = device.create_queue({.fast_paths = gpx::FastPaths::always});
  Queue native = device.create_queue({.fast_paths = gpx::FastPaths::never});
  std::mt19937 random{1};
};
GPX_ON_EVERY_TARGET(FastPaths);

TEST_P(FastPaths, ABufferFillKeepsItsPatternAndBoundsAtAnyOffset) {
  for (int round = 0; round < 6; ++round) {
    expect_fills<1, 2, 4, 8, 16, 32, 64, 128>();
  }
  expect_fill<1>(3, 5);
  expect_fill<1>(15, 18);
}

TEST_P(FastPaths, AnImageFillMatchesTheRuntimesInEveryFormat) {
  for (const auto& format : device.image_formats()) {
    // PoCL 3.1's kernels write one-channel images wrongly.
    if (format.channels == Channels::r && device.info().driver_version.starts_with("3.1+")) {
      continue;
    }
    const ModelImage model{{64, 300}, format};
    for (const Region region : {Region{}, Region{{16, 1}, {32, 290}}, Region{{3, 7}, {45, 67}}}) {
      ASSERT_EQ(filled(fast, model, region), filled(native, model, region))
          << to_string(format) << " at " << region.origin[0];
      ASSERT_TRUE(device.emulates_images() || fast.last_path().name == "gpx's fill kernel")
          << fast.last_path().fallback_reason;
    }
  }
}

TEST_P(FastPaths, StagedTransfersMoveOddSizesAtOddOffsets) {
  const auto data = testing::random_values<std::uint64_t>((is_simulated() ? 5 << 18 : 5 << 20), 1);
  const auto all = std::as_bytes(std::span{data});
  const auto buffer = device.create_buffer(all.size() + 8);
  for (const std::size_t size :
       {1U, 4097U, (2U << 20) + 1, ((is_simulated() ? 9U : 39U) << 20) + 13}) {
    const auto part = all.subspan(size % 7, size);
    std::vector<std::byte> whole(size + 4);
    native.fill(buffer, std::uint8_t{0xee});
    native.finish();
    fast.write(buffer.slice(3, size), part);
    native.read(buffer, whole);
    EXPECT_EQ(std::memcmp(&whole[3], part.data(), size), 0) << size;
    EXPECT_EQ(whole[2], std::byte{0xee});
    EXPECT_EQ(whole.back(), std::byte{0xee});

    std::vector<std::byte> back(size + 2);
    fast.read(buffer.slice(3, size), std::span{back}.subspan(1, size));
    EXPECT_EQ(std::memcmp(&back[1], part.data(), size), 0) << size;
    EXPECT_EQ(back.front() | back.back(), std::byte{0});
  }
}

TEST_P(FastPaths, AQueueNamesThePathThatRanAndWhyItFellBack) {
  const auto buffer = device.create_buffer(64);
  EXPECT_EQ(fast.last_path().name, "");
  fast.fill(buffer, 1U);
  EXPECT_EQ(fast.last_path().name, "gpx's fill kernel");
  EXPECT_EQ(fast.last_path().fallback_reason, "");
  fast.fill(buffer.slice(4, 8), 1U);
  EXPECT_EQ(fast.last_path().name, "the runtime's buffer fill");
  EXPECT_TRUE(mentions(fast.last_path().fallback_reason, {"16 bytes"}));
  fast.write(buffer, counting(16));
  EXPECT_EQ(fast.last_path().name, "gpx's pinned buffers");
  EXPECT_EQ(fast.last_path().fallback_reason, "");
  fast.fill(device.create_image({4, 4, 4}, {}), float4{}, {{}, {2, 2, 2}});
  EXPECT_NE(fast.last_path().name, "gpx's fill kernel");
  EXPECT_TRUE(mentions(fast.last_path().fallback_reason, {"2D images"}));
  fast.finish();

  native.fill(buffer, 1U);
  EXPECT_EQ(native.last_path().name, "the runtime's buffer fill");
  EXPECT_EQ(native.last_path().fallback_reason, "");
  native.write(buffer, counting(16));
  EXPECT_EQ(native.last_path().name, "the runtime's transfer");
}

TEST_P(FastPaths, BothVendorsGpusFillByKernelUnasked) {
  const auto& architecture = device.info().architecture;
  queue.fill(device.create_buffer(256 << 10), uint4{1, 2, 3, 4});
  EXPECT_EQ(queue.last_path().name == "gpx's fill kernel",
            architecture.starts_with("gfx") || architecture.starts_with("sm_"));
}

TEST_P(FastPaths, KeepTheOrderOfTheQueueAndOfRecordings) {
  const auto buffer = device.create_buffer(4 << 20);
  const auto recording = fast.record([&] { fast.fill(buffer, 7U); });
  std::vector<std::uint32_t> values(1 << 20);
  delay(fast);
  fast.fill(buffer, 1U);
  fast.write(buffer, counting(values.size()));
  fast.read(buffer, values);
  EXPECT_TRUE(values == counting(values.size()));
  delay(fast);
  fast.replay(recording);
  fast.read(buffer, values);
  EXPECT_EQ(std::ranges::count(values, 7U), 1 << 20);
}

}  // namespace
}  // namespace gpx::test
