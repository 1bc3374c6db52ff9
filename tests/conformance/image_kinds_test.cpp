// 1D, buffer and array images, and BGRA, in the library's calls and in kernels.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/pixel_model.hpp"

namespace gpx::test {
namespace {

struct KindCase {
  ImageKind kind{};
  Range size;
  const char* opencl_type = "";
  const char* opencl_place = "";
  const char* opencl_sizes = "";
  const char* hip_type = "";
  const char* hip_place = "";
  const char* hip_sizes = "";
};

constexpr std::array kind_cases{
    KindCase{ImageKind::image1d, 5, "image1d_t", "x", "1, 1", "Image1D", "x", "1, 1"},
    KindCase{ImageKind::image1d_buffer, 5, "image1d_buffer_t", "x", "1, 1", "Image1DBuffer", "x",
             "1, 1"},
    KindCase{ImageKind::image1d_array,
             {5, 3},
             "image1d_array_t",
             "(int2)(x, y)",
             "get_image_array_size(to), 1",
             "Image1DArray",
             "x, y",
             "to.layers(), 1"},
    KindCase{ImageKind::image2d_array,
             {5, 3, 2},
             "image2d_array_t",
             "(int4)(x, y, z, 0)",
             "get_image_dim(from).y, get_image_array_size(to)",
             "Image2DArray",
             "x, y, z",
             "from.height(), to.layers()"}};

// Each reports the sizes and one colour, and writes the image with its rows reversed.
constexpr const char* opencl_mirror = R"(
kernel void k(read_only {0} from, write_only {0} to, global int4* sizes, global {3}4* first) {{
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  const {3}4 color = read_image{4}(from, {1});
  if (x + y + z == 0) {{
    *sizes = (int4)(get_image_width(from), {2}, get_image_channel_order(from) == {5} &&
                    get_image_channel_data_type(to) == {6});
    *first = color;
  }}
  x = get_image_width(to) - 1 - x;
  write_image{4}(to, {1}, color);
}})";
constexpr const char* hip_mirror = R"(
#include <gpx/image.h>
__global__ void k(gpx::{0} from, gpx::{0} to, int4* sizes, {3}4* first) {{
  int x = ID(0), y = ID(1), z = ID(2);
  const auto color = from.read<{3}4>({1});
  if (x + y + z == 0) {{
    *sizes = make_int4(from.width(), {2}, 1);
    *first = color;
  }}
  x = to.width() - 1 - x;
  to.write({1}, color);
}})";

class ImageKinds : public DeviceTest {
 protected:
  using Pixels = std::vector<std::uint8_t>;

  /// The least offset that a slice may have. PoCL and AMD's OpenCL make no image of such a slice.
  [[nodiscard]] std::size_t slice_offset() const {
    const bool is_up_to_runtime = device.info().backend == "opencl" && !device.emulates_images();
    return is_up_to_runtime ? 0 : device.info().buffer_alignment;
  }

  [[nodiscard]] Image image_of(ImageKind kind, const Range& size, const ImageFormat& format,
                               const Pixels& pixels) const {
    if (kind != ImageKind::image1d_buffer) {
      return device.create_image(kind, size, format, pixels);
    }
    const auto offset = slice_offset();
    const auto buffer = device.create_buffer(offset + pixels.size()).slice(offset);
    queue.write(buffer, pixels);
    return device.create_image_over(buffer, format);
  }

  [[nodiscard]] Pixels pixels_of(const Image& image) const {
    const auto side = [&](std::size_t axis) {
      return std::max<std::size_t>(image.size()[axis], 1);
    };
    Pixels pixels(side(0) * side(1) * side(2) * image.format().pixel_bytes());
    queue.read(image, pixels);
    return pixels;
  }

  void expect_mirrored(const KindCase& of, const ImageFormat& format, const char* order,
                       const char* type) const {
    SCOPED_TRACE(to_string(of.kind) + " " + to_string(format));
    if (of.kind == ImageKind::image1d_buffer && !device.emulates_images() &&
        device.info().platform == "Portable Computing Language") {
      return;  // PoCL lacks the queries for a buffer image, and aborts.
    }
    const bool is_real = kind_of(format) == ColorKind::real;
    const auto* scalar = is_real ? "float" : "int";
    const auto text =
        language() == Language::hip
            ? fmt::format(fmt::runtime(hip_mirror), of.hip_type, of.hip_place, of.hip_sizes, scalar)
            : fmt::format(fmt::runtime(opencl_mirror), of.opencl_type, of.opencl_place,
                          of.opencl_sizes, scalar, is_real ? "f" : "i", order, type);
    const ModelImage model{of.size, format};
    const auto to = image_of(of.kind, of.size, format, Pixels(model.bytes.size()));
    const auto sizes = device.create_buffer(sizeof(int4));
    const auto first = device.create_buffer(sizeof(int4));
    queue.launch(kernel(text), {of.size}, image_of(of.kind, of.size, format, model.bytes), to,
                 sizes, first);

    const auto [width, height, depth] = model.size;
    EXPECT_EQ(contents<int>(sizes), (std::vector{static_cast<int>(width), static_cast<int>(height),
                                                 static_cast<int>(depth), 1}));
    for (std::size_t lane = 0; const auto bits : contents<int>(first)) {
      EXPECT_NEAR(is_real ? double{std::bit_cast<float>(bits)} : bits, model.pixel({}).at(lane++),
                  2e-7);
    }
    auto written = model;
    written.bytes = pixels_of(to);
    for (long index = 0; index < width * height * depth; ++index) {
      const auto [x, y, z] =
          std::array{index % width, index / width % height, index / width / height};
      ASSERT_EQ(written.pixel({width - 1 - x, y, z}), model.pixel({x, y, z})) << index;
    }
  }

  static constexpr ImageFormat bytes4{Channels::rgba, ChannelType::uint8};
  static constexpr ImageFormat bgra{Channels::bgra, ChannelType::unorm8};
};
GPX_ON_EVERY_IMAGE_TARGET(ImageKinds);

TEST_P(ImageKinds, KernelsReadWriteAndQueryEach) {
  for (std::size_t index = 0; const auto& of : kind_cases) {
    expect_mirrored(of, bgra, "CLK_BGRA", "CLK_UNORM_INT8");
    // A build takes most of the time, so one kind in two stands for the integer formats.
    if (index++ % 2 == 1) {
      expect_mirrored(of, {Channels::rgba, ChannelType::int16}, "CLK_RGBA", "CLK_SIGNED_INT16");
    }
  }
}

TEST_P(ImageKinds, EveryFormatSurvivesEveryCopy) {
  for (const auto& of : kind_cases) {
    const auto formats = device.image_formats(of.kind);
    EXPECT_EQ(std::ranges::count(formats, bgra), 1);
    for (const auto& format : formats) {
      const ModelImage model{of.size, format};
      const auto second = image_of(of.kind, of.size, format, Pixels(model.bytes.size()));
      const auto third = image_of(of.kind, of.size, format, Pixels(model.bytes.size()));
      const auto buffer = device.create_buffer(model.bytes.size() + 16).slice(16);
      queue.copy(image_of(of.kind, of.size, format, model.bytes), second);
      queue.copy(second, buffer);
      queue.copy(buffer, third);
      ASSERT_EQ(pixels_of(third), model.bytes) << to_string(of.kind) << " " << to_string(format);
      EXPECT_EQ(third.kind(), of.kind);
      EXPECT_EQ(third.size(), of.size);
    }
  }
}

TEST_P(ImageKinds, LayersAreRowsOrSlicesInRegions) {
  const ImageFormat word{Channels::r, ChannelType::uint32};
  using Words = std::vector<std::uint32_t>;
  const auto words_of = [&](const Image& image, std::size_t count, const Region& region = {}) {
    Words words(count);
    queue.read(image, words, region);
    return words;
  };
  const auto lines = device.create_image(ImageKind::image1d_array, {3, 4}, word, counting(12));
  EXPECT_EQ(words_of(lines, 4, {{1, 2}, {2, 2}}), (Words{7, 8, 10, 11}));
  queue.write(lines, Words{20, 0, 21}, {{0, 1}, {1, 2}}, {.row_pitch = 8});
  queue.fill(lines, uint4{9}, {{2, 1}, {1, 2}});
  queue.copy(lines, lines, {{0, 0}, {2, 1}}, {1, 3});
  EXPECT_EQ(words_of(lines, 12), (Words{0, 1, 2, 20, 4, 9, 21, 7, 9, 9, 0, 1}));
  Words spaced(4, 99);
  queue.read(lines, spaced, {{0, 1}, {1, 2}}, {.row_pitch = 12});
  EXPECT_EQ(spaced, (Words{20, 99, 99, 21}));

  const auto planes = device.create_image(ImageKind::image2d_array, {2, 2, 3}, word, Words(12));
  queue.fill(planes, uint4{5}, {{1, 0, 0}, {1, 1, 2}});
  queue.copy(lines, planes, {{0, 1}, {2, 2}}, {0, 0, 2});
  const auto line = device.create_image(2, word, Words{30, 31});
  queue.copy(line, planes, {}, {0, 1, 1});
  EXPECT_EQ(words_of(planes, 12), (Words{0, 5, 0, 0, 0, 5, 30, 31, 20, 4, 21, 7}));
  queue.copy(planes, line, {{0, 1, 2}, {1, 1, 1}}, 1);
  queue.fill(line, uint4{3}, {0, 1});
  EXPECT_EQ(words_of(line, 2), (Words{3, 21}));
}

TEST_P(ImageKinds, ABufferImageSharesItsBuffersBytes) {
  const auto offset = slice_offset();
  const auto whole = device.create_buffer(Pixels(offset + 16, 7));
  const auto image = device.create_image_over(whole.slice(offset), bgra);
  queue.fill(image, float4{1, 0, 0.2F, 1}, {1, 1});
  queue.write(whole.slice(offset, 1), Pixels{8});
  EXPECT_EQ(pixels_of(image), (Pixels{8, 7, 7, 7, 51, 0, 255, 255, 7, 7, 7, 7, 7, 7, 7, 7}));
  const auto flat = device.create_image({1, 2}, bgra, Pixels{1, 2, 3, 4, 5, 6, 7, 8});
  queue.copy(flat, image, {{0, 1}}, 2);
  EXPECT_EQ(contents<std::uint8_t>(whole.slice(offset + 8)), (Pixels{5, 6, 7, 8, 7, 7, 7, 7}));
}

TEST_P(ImageKinds, ReachTheirLimitsAndNoFurther) {
  for (const auto& of : kind_cases) {
    const auto largest = device.max_image_size(of.kind);
    ASSERT_EQ(largest.dimensions(), of.size.dimensions());
    // OpenCL 1.2 promises 8,192 pixels, and 2,048 layers.
    EXPECT_GE(largest[largest.dimensions() - 1], 2048U);
  }
  const auto layers =
      std::min<std::size_t>(device.max_image_size(ImageKind::image1d_array)[1], 4096);
  const ModelImage model{{1, layers}, bytes4};
  EXPECT_EQ(pixels_of(image_of(ImageKind::image1d_array, {1, layers}, bytes4, model.bytes)),
            model.bytes);
  GPX_EXPECT_REFUSED(device.create_image(device.max_image_size(ImageKind::image1d)[0] + 1, bytes4),
                     "from 1 up to");
}

TEST_P(ImageKinds, RefuseMistakes) {
  GPX_EXPECT_REFUSED(device.create_image(ImageKind::image2d_array, {4, 3}, bytes4), "2D array",
                     "3 numbers");
  GPX_EXPECT_REFUSED(device.create_image(ImageKind::image1d_buffer, 4, bytes4),
                     "create_image_over");
  GPX_EXPECT_REFUSED(device.create_image(ImageKind{9}, 4, bytes4), "gpx::ImageKind");
  GPX_EXPECT_REFUSED(device.create_image(4, {Channels::bgra, ChannelType::float32}), "8 bits");
  const auto buffer = device.create_buffer(1024);
  GPX_EXPECT_REFUSED(device.create_image_over(buffer.slice(0, 6), bytes4), "no whole number");
  GPX_EXPECT_REFUSED(device.create_image_over(buffer.slice(4), bytes4), "multiple of");
  const auto takes_lines = kernel(
      language() == Language::hip ? "#include <gpx/image.h>\nKERNEL void k(gpx::Image1DArray) {}"
                                  : "KERNEL void k(read_only image1d_array_t lines) {}");
  GPX_EXPECT_REFUSED(queue.launch(takes_lines, {1}, device.create_image({2, 2}, bytes4)),
                     "argument 0 is a 2D image");
}

}  // namespace
}  // namespace gpx::test
