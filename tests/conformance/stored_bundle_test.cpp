// Each sample holds code that a release compiled, one for each version of the format. It must find
// its arguments, local memory, grid and images where that release put them.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

class StoredBundles : public DeviceTest {
 protected:
  static constexpr int side = 4;
  static constexpr int row = 4 * side;  // In scalars.

  void SetUp() override {
    if (device.info().backend != "hip" ||
        (target != "gfx90a" && target != "gfx942" && target != "gfx1100" && target != "sm_90")) {
      GTEST_SKIP() << "no sample was compiled for this device";
    }
  }

  void load(int version) {
    const auto samples = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "samples";
    program = device.load(Bundle::from_file(
        samples / fmt::format("features-{}-{}-{}.gpx", language() == Language::hip ? "hip" : "cl",
                              version, target)));
  }

  void in_each_version(const std::function<void()>& check) {
    for (const int version : {1, 2}) {
      SCOPED_TRACE(version);
      load(version);
      check();
    }
  }

  /// Multiples of 4, so that the means of two and of four are whole.
  template <class T>
  static std::vector<T> pixels(int count) {
    std::vector<T> values;
    values.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
      values.push_back(static_cast<T>(stored_at(index)));
    }
    return values;
  }
  static int stored_at(int index) { return index * index % 61 * 4; }

  template <class T, class Expected>
  void expect_pixels(const Image& image, int count, const Expected& expected_at) const {
    std::vector<T> found(static_cast<std::size_t>(count));
    queue.read(image, found);
    for (int index = 0; const auto value : found) {
      ASSERT_NEAR(value, expected_at(index), 1e-3) << "at scalar " << index;
      ++index;
    }
  }

  /// The passed sampler falls between a pixel and the one before it, and wraps around.
  template <class T>
  void expect_blended(const char* name, const Range& size, ChannelType type) const {
    const bool is_3d = size.dimensions() == 3;
    const int count = row * side * (is_3d ? side : 1);
    const int stride = is_3d ? row * side : 4;
    const auto in = device.create_image(size, {Channels::rgba, type}, pixels<T>(count));
    const auto out =
        device.create_image(size, {Channels::rgba, type}, std::vector<T>(pixels<T>(count).size()));
    queue.launch(program.kernel(name), {size}, in, out,
                 Sampler{true, AddressMode::repeat, FilterMode::linear});
    expect_pixels<T>(out, count, [&](int index) {
      const bool is_first = index / stride % side == 0;
      const int clamped = stored_at(is_first ? index : index - stride);
      const int wrapped = stored_at(is_first ? index + (side - 1) * stride : index - stride);
      return (clamped + (wrapped + stored_at(index)) / 2.0) / 2;
    });
  }

  std::string target{base::before(device.info().architecture, ":")};
  Program program;
};
GPX_ON_EVERY_IMAGE_TARGET(StoredBundles);

TEST_P(StoredBundles, SeeOffsetsAndDimensions) {
  in_each_version([&] {
    for (const auto& grid : {Grid{6, 3}, Grid{6, 2, 100}, Grid{{4, 2}, {2, 1}, {10, 70'000}},
                             Grid{{2, 4, 6}, {1, 2, 3}, {5, 6, 7}}}) {
      const auto extent = [&](std::size_t axis) {
        return std::max<std::size_t>(grid.global[axis], 1);
      };
      std::vector<std::uint32_t> expected;
      for (std::size_t item = 0; item < extent(0) * extent(1) * extent(2); ++item) {
        for (const auto value :
             {grid.offset[0] + item % extent(0), grid.offset[1] + item / extent(0) % extent(1),
              grid.offset[2] + item / extent(0) / extent(1), grid.global.dimensions()}) {
          expected.push_back(static_cast<std::uint32_t>(value));
        }
      }
      const auto out = device.create_buffer(std::vector<std::uint32_t>(expected.size()));
      queue.launch(program.kernel("ids"), grid, out);
      EXPECT_EQ(contents(out), expected);
    }
  });
}

TEST_P(StoredBundles, KeepLocalArraysApartInSmallAndLargeGroups) {
  in_each_version([&] {
    constexpr std::array<std::uint32_t, 3> factors{1, 257, 100'003};
    for (const std::uint32_t group : {37U, 256U, 512U}) {
      std::vector<std::uint32_t> expected;
      for (std::uint32_t item = 0; item < 2 * group; ++item) {
        const auto id = item % group;
        expected.push_back(factors[0] * ((group - id) % 256) +
                           factors[1] * (item - id + (id + 1) % group) +
                           factors[2] * 7 * ((id + 2) % group));
      }
      const auto out = device.create_buffer(std::vector<std::uint32_t>(expected.size()));
      queue.launch(program.kernel("locals"), {2 * group, group}, out, local(group),
                   device.create_buffer(factors), local(sizeof(std::uint32_t) * group));
      EXPECT_EQ(contents(out), expected) << "in groups of " << group;
    }
  });
}

TEST_P(StoredBundles, SampleAndWriteNormalisedImages) {
  in_each_version([&] {
    expect_blended<std::uint8_t>("blend_2d", {side, side}, ChannelType::unorm8);
    expect_blended<std::uint8_t>("blend_3d", {side, side, side}, ChannelType::unorm8);
  });
}

TEST_P(StoredBundles, RefuseAChannelOrderThatTheyWouldMisread) {
  load(1);
  const auto image = device.create_image({side, side}, {Channels::bgra});
  GPX_EXPECT_ERROR(
      unsupported,
      queue.launch(program.kernel("blend_2d"), {{side, side}}, image, image, Sampler{}),
      "predates bgra");
}

TEST_P(StoredBundles, SampleAndWriteFloatImages) {
  in_each_version([&] {
    expect_blended<float>("blend_2d", {side, side}, ChannelType::float32);
    expect_blended<float>("blend_3d", {side, side, side}, ChannelType::float32);
  });
}

TEST_P(StoredBundles, SampleAndWriteIntegerImages) {
  in_each_version([&] {
    const ImageFormat format{Channels::rgba, ChannelType::uint16};
    constexpr int slice = row * side;
    const auto plane = [&] {
      return device.create_image({side, side}, format, pixels<std::uint16_t>(slice));
    };
    const auto cube = [&] {
      return device.create_image({side, side, side}, format, pixels<std::uint16_t>(slice * side));
    };
    const auto new_plane = plane();
    const auto new_cube = cube();
    queue.launch(program.kernel("swap_integers"), {{side, side}}, plane(), cube(), new_plane,
                 new_cube, Sampler{.address = AddressMode::clamp});
    expect_pixels<std::uint16_t>(new_plane, slice, [](int index) {
      const int x = std::min(index % row / 4 + 1, side - 1);
      return stored_at(index / row * slice + row + 4 * x + index % 4);
    });
    expect_pixels<std::uint16_t>(new_cube, slice * side, [](int index) {
      const int x = index % row / 4 - index % slice / row;
      return x < 0 ? 0 : stored_at(index / slice * row + 4 * x + index % 4);
    });
  });
}

}  // namespace
}  // namespace gpx::test
