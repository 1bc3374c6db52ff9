#include <fmt/format.h>

#include <bit>
#include <cmath>

#include <gpx/testing/values.hpp>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/pixel_model.hpp"

namespace gpx::test {
namespace {

// For each of DIM, TYPE and SUFFIX: `sample` reads at points, and `store` writes colours.
constexpr const char* opencl_kernels = R"(
kernel void sampleDIMSUFFIX(read_only imageDIMd_t image, sampler_t sampler, global const float4* at, global TYPE4* out) {
  out[get_global_id(0)] = read_imageSUFFIX(image, sampler, AXESDIM(at[get_global_id(0)]));
}
kernel void storeDIMSUFFIX(global const TYPE4* colors, write_only imageDIMd_t image) {
  const int i = get_global_id(0), w = get_image_width(image), h = get_image_height(image);
  write_imageSUFFIX(image, AXESDIM((int4)(i % w, i / w % h, i / w / h, 0)), colors[i]);
})";
constexpr const char* opencl_start = R"(
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define AXES2(v) (v).xy
#define AXES3(v) (v)
#define SAMPLE(name, type, axes) \
  kernel void name(read_only type image, sampler_t sampler, global const float4* at, global float4* out) { \
    out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)].axes); }
SAMPLE(sample1f, image1d_t, x)
SAMPLE(sample1f_array, image1d_array_t, xy)
SAMPLE(sample2f_array, image2d_array_t, xyzw))";

constexpr const char* hip_kernels = R"(
__global__ void sampleDIMSUFFIX(gpx::ImageDIMD image, gpx::Sampler sampler, const float4* at, TYPE4* out) {
  out[ID(0)] = image.sample<TYPE4>(sampler, AXESDIM(at[ID(0)].x, at[ID(0)].y, at[ID(0)].z));
}
__global__ void storeDIMSUFFIX(const TYPE4* colors, gpx::ImageDIMD image) {
  const int i = ID(0), w = image.width(), h = image.height();
  image.write(AXESDIM(i % w, i / w % h, i / w / h), colors[i]);
})";
constexpr const char* hip_start = R"(
#include <gpx/image.h>
#define AXES2(x, y, z) x, y
#define AXES3(x, y, z) x, y, z
#define SAMPLE(name, type, ...) \
  __global__ void name(gpx::type image, gpx::Sampler sampler, const float4* at, float4* out) { \
    const float4 v = at[ID(0)]; \
    out[ID(0)] = image.sample(sampler, __VA_ARGS__); }
SAMPLE(sample1f, Image1D, v.x)
SAMPLE(sample1f_array, Image1DArray, v.x, v.y)
SAMPLE(sample2f_array, Image2DArray, v.x, v.y, v.z))";

/// In the order of ColorKind.
constexpr std::array<std::pair<const char*, const char*>, 3> color_types{
    {{"float", "f"}, {"uint", "ui"}, {"int", "i"}}};

double value_of(const ImageFormat& format, std::uint32_t bits) {
  const std::array<double, 3> readings{std::bit_cast<float>(bits), static_cast<double>(bits),
                                       static_cast<double>(std::bit_cast<std::int32_t>(bits))};
  return readings.at(static_cast<std::size_t>(kind_of(format)));
}

/// At odd eighths of a pixel, where rounding cannot change the pixel and hardware filters are
/// exact.
std::vector<float4> points_for(const ModelImage& model, const Sampler& sampler, std::size_t count) {
  std::vector<float4> points(count);
  for (std::size_t axis = 0; axis < model.dimensions; ++axis) {
    const auto size = model.size.at(axis);
    const bool stays_inside = sampler.address == AddressMode::none;
    const auto quarters =
        testing::random_values<long>(points.size(), axis, stays_inside ? 2 : -9 * size,
                                     stays_inside ? (4 * size) - 3 : 13 * size);
    for (std::size_t index = 0; index < points.size(); ++index) {
      points[index][axis] = (static_cast<float>(quarters[index]) + 0.5F) /
                            static_cast<float>(sampler.normalized_coordinates ? 4 * size : 4);
    }
  }
  // A layer is rounded and clamped, whatever the sampler.
  if (const auto axis = model.dimensions; axis < 3 && model.size.at(axis) > 1) {
    for (std::size_t index = 0; index < points.size(); ++index) {
      points[index][axis] = (static_cast<float>(index % 24) - 5.5F) / 4;
    }
  }
  return points;
}

std::vector<Sampler> samplers_for(const ImageFormat& format) {
  std::vector<Sampler> samplers;
  for (int index = 0; index < (kind_of(format) == ColorKind::real ? 20 : 10); ++index) {
    const Sampler sampler{index % 2 != 0, static_cast<AddressMode>(index / 2 % 5),
                          static_cast<FilterMode>(index / 10)};
    if (sampler.normalized_coordinates || sampler.address < AddressMode::repeat) {
      samplers.push_back(sampler);
    }
  }
  return samplers;
}

class Sampling : public DeviceTest {
 protected:
  [[nodiscard]] Program build_all() const {
    std::string text = language() == Language::hip ? hip_start : opencl_start;
    for (const auto* dimensions : {"2", "3"}) {
      for (const auto& [type, suffix] : color_types) {
        using base::replace_all;
        text += replace_all(
            replace_all(replace_all(language() == Language::hip ? hip_kernels : opencl_kernels,
                                    "DIM", dimensions),
                        "TYPE", type),
            "SUFFIX", suffix);
      }
    }
    return device.build(source(text));
  }

  [[nodiscard]] Kernel kernel_for(const char* name, const ModelImage& model) const {
    return program.kernel(
        fmt::format("{}{}{}{}", name, model.dimensions,
                    color_types.at(static_cast<std::size_t>(kind_of(model.format))).second,
                    model.dimensions < 3 && model.size.at(model.dimensions) > 1 ? "_array" : ""));
  }

  [[nodiscard]] bool uses_old_pocls_images() const {
    return !device.emulates_images() && device.info().platform == "Portable Computing Language" &&
           device.info().driver_version.starts_with("3.");
  }

  /// The runtime's own image code has faults here: PoCL 3.1 gives no alpha of 1, and no halves.
  [[nodiscard]] bool is_known_to_be_wrong(const ImageFormat& format) const {
    return uses_old_pocls_images() && format.channels == Channels::r;
  }

  /// The first point at which the device and the model differ.
  [[nodiscard]] std::string mismatch(const ModelImage& model, const Image& image,
                                     const Sampler& sampler) const {
    const auto points = points_for(model, sampler, is_simulated() ? 64 : 256);
    const auto out = device.create_buffer(points.size() * sizeof(uint4));
    queue.launch(kernel_for("sample", model), {.global = points.size()}, image, sampler,
                 device.create_buffer(points), out);
    const auto colors = contents<uint4>(out);
    // Hardware keeps 8 bits of each weight, and may filter in the format's own precision.
    const bool is_hardware = !image.is_emulated() && device.info().type == DeviceType::gpu &&
                             language() == Language::opencl_c;
    const double when_filtered = is_hardware ? 0.04 : 1e-4;
    const double tolerance = sampler.filter == FilterMode::linear ? when_filtered : 2e-7;
    for (std::size_t index = 0; index < points.size() * 4; ++index) {
      const auto [x, y, z, unused] = points[index / 4].lanes;
      const auto actual = value_of(model.format, colors[index / 4][index % 4]);
      const auto expected = model.sample(sampler, {x, y, z}).at(index % 4);
      if (const bool agree = std::abs(actual - expected) <= tolerance; !agree) {
        return fmt::format(
            "{}D {}, normalised {}, address {}, filter {}: lane {} at {}, {}, {} is {}, not {}\n",
            model.dimensions, to_string(model.format), sampler.normalized_coordinates,
            static_cast<int>(sampler.address), static_cast<int>(sampler.filter), index % 4, x, y, z,
            actual, expected);
      }
    }
    return "";
  }

  template <class T, class Color>
  [[nodiscard]] std::vector<T> stored(ChannelType type, const Color& color) const {
    const ModelImage model{{1, 1}, {Channels::rgba, type}};
    const auto image = device.create_image({1, 1}, model.format);
    queue.launch(kernel_for("store", model), {.global = 1}, device.create_buffer(color.lanes),
                 image);
    std::vector<T> channels(4);
    queue.read(image, channels);
    return channels;
  }

  static constexpr std::array sizes{Range{5, 3}, Range{5, 3, 4}};
  Program program = build_all();
};
GPX_ON_EVERY_IMAGE_TARGET(Sampling);

TEST_P(Sampling, FollowsOpenClInEveryFormatAddressModeAndFilter) {
  std::string mismatches;
  for (const auto& size : sizes) {
    for (const auto& format : device.image_formats(size.dimensions())) {
      const ModelImage model{size, format};
      const auto image = device.create_image(size, format, model.bytes);
      std::string found;
      for (const auto& sampler : samplers_for(format)) {
        found += mismatch(model, image, sampler);
      }
      if (is_known_to_be_wrong(format)) {
        EXPECT_NE(found, "") << to_string(format) << " works now";
      } else {
        mismatches += found;
      }
    }
  }
  EXPECT_TRUE(mismatches.empty()) << mismatches;
}

TEST_P(Sampling, FollowsOpenClInLinesAndLayers) {
  using enum ImageKind;
  std::string mismatches;
  for (const auto& [kind, size] :
       {std::pair{image1d, Range{5}}, {image1d_array, {5, 3}}, {image2d_array, {5, 4, 3}}}) {
    for (const ImageFormat format :
         {ImageFormat{Channels::bgra}, {Channels::rgba, ChannelType::float32}}) {
      const ModelImage model{size, format, kind != image1d};
      const auto image = device.create_image(kind, size, format, model.bytes);
      for (const auto& sampler : samplers_for(format)) {
        // PoCL 3.1 takes the layer for a normalised coordinate too.
        if (kind == image1d || !sampler.normalized_coordinates || !uses_old_pocls_images()) {
          mismatches += mismatch(model, image, sampler);
        }
      }
    }
  }
  EXPECT_TRUE(mismatches.empty()) << mismatches;
}

TEST_P(Sampling, KernelsWriteEveryFormat) {
  for (const auto& size : sizes) {
    for (const auto& format : device.image_formats(size.dimensions())) {
      if (is_known_to_be_wrong(format) && format.type == ChannelType::float16) {
        continue;
      }
      const ModelImage model{size, format};
      const auto position = [](std::size_t index) {
        return std::array{static_cast<long>(index % 5), static_cast<long>(index / 5 % 3),
                          static_cast<long>(index / 15)};
      };
      std::vector<uint4> colors(model.bytes.size() / format.pixel_bytes());
      for (std::size_t index = 0; index < colors.size() * 4; ++index) {
        const auto lane = model.pixel(position(index / 4)).at(index % 4);
        colors[index / 4][index % 4] = kind_of(format) == ColorKind::real
                                           ? std::bit_cast<std::uint32_t>(static_cast<float>(lane))
                                           : static_cast<std::uint32_t>(static_cast<long>(lane));
      }
      const auto image = device.create_image(size, format);
      queue.launch(kernel_for("store", model), {.global = colors.size()},
                   device.create_buffer(colors), image);
      auto written = model;
      queue.read(image, written.bytes);
      for (std::size_t index = 0; index < colors.size(); ++index) {
        ASSERT_EQ(written.pixel(position(index)), model.pixel(position(index)))
            << to_string(format) << " at " << index;
      }
    }
  }
}

TEST_P(Sampling, WritesRoundAndSaturate) {
  using enum ChannelType;
  EXPECT_EQ(stored<std::uint8_t>(unorm8, float4{0.25F, 2, -1, 1}),
            (std::vector<std::uint8_t>{64, 255, 0, 255}));
  EXPECT_EQ(stored<std::int16_t>(snorm16, float4{-0.25F, 2, 0, 1}),
            (std::vector<std::int16_t>{-8192, 32767, 0, 32767}));
  EXPECT_EQ(stored<std::uint16_t>(float16, float4{1.0001F, -INFINITY, 65504, 0x1p-24F}),
            (std::vector<std::uint16_t>{0x3c00, 0xfc00, 0x7bff, 1}));
  EXPECT_EQ(stored<std::uint8_t>(uint8, uint4{1, 255, 256, 70000}),
            (std::vector<std::uint8_t>{1, 255, 255, 255}));
  EXPECT_EQ(stored<std::int8_t>(int8, int4{-5, -200, 200, 0}),
            (std::vector<std::int8_t>{-5, -128, 127, 0}));
}

TEST_P(Sampling, RefusesWrongImagesAndSamplers) {
  const auto flat = device.create_image({2, 2}, {});
  const auto buffer = device.create_buffer(16);
  const auto launch = [&](const auto& image, const auto& sampler) {
    queue.launch(program.kernel("sample2f"), {.global = 1}, image, sampler, buffer, buffer);
  };
  GPX_EXPECT_REFUSED(launch(device.create_image({2, 2, 2}, {}), Sampler{}),
                     "argument 0 is a 3D image");
  GPX_EXPECT_REFUSED(launch(buffer, Sampler{}), "must be an image");
  GPX_EXPECT_REFUSED(launch(flat, 0x12U), "must be a sampler");
  GPX_EXPECT_REFUSED(launch(flat, Sampler{.address = AddressMode::repeat}),
                     "normalized_coordinates");
  GPX_EXPECT_REFUSED(launch(flat, Sampler{.address = AddressMode{9}}), "unknown address mode");
}

}  // namespace
}  // namespace gpx::test
