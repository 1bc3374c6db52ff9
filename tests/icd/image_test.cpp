
#include "tests/icd/support/images.hpp"
#include "tests/icd/support/layout.hpp"

namespace gpx::test {
namespace {

struct ImageKind {
  std::string name;
  cl_mem_object_type type;
  /// Layers count as depth here, even those of a 1D array.
  Xyz size;
};

std::ostream& operator<<(std::ostream& stream, const ImageKind& kind) {
  return stream << kind.name;
}

class Images : public DriverTest, public ::testing::WithParamInterface<ImageKind> {
 protected:
  void TearDown() override { check(clFinish(queue)); }

  /// OpenCL takes the layers of a 1D array as its second coordinate.
  [[nodiscard]] Xyz api(const Xyz& at) const {
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? Xyz{at[0], at[2], at[1]} : at;
  }
  /// Only an image that has slices or layers takes a pitch for them.
  [[nodiscard]] std::size_t slice_pitch(const Layout& layout) const {
    return size[2] > 1 ? 4 * layout.slice : 0;
  }

  Memory make_image(Values& host, const Layout& layout,
                    cl_mem_flags flags = CL_MEM_COPY_HOST_PTR) const {
    auto description = describe_image(type, size[0], size[1], size[2]);
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
      const Memory buffer{clCreateBuffer(context, flags, 4 * count, host.data(), Gives{})};
      description.buffer = buffer;
      return Memory{clCreateImage(context, 0, &rgba_bytes, &description, nullptr, Gives{})};
    }
    description.image_row_pitch = 4 * layout.row;
    description.image_slice_pitch = slice_pitch(layout);
    return Memory{clCreateImage(context, flags, &rgba_bytes, &description, host.data(), Gives{})};
  }

  [[nodiscard]] Values read(cl_mem from) const { return pixels_of(queue, from, api(size)); }

  void run(const std::string& verb, cl_mem target, cl_mem buffer) const {
    const auto kernel = make_kernel(image_program(), verb + GetParam().name, target, buffer);
    check(clEnqueueNDRangeKernel(queue, kernel, 3, nullptr, size, nullptr, 0, nullptr, nullptr));
  }

  cl_mem_object_type type = GetParam().type;
  Xyz size = GetParam().size;
  std::size_t count = size[0] * size[1] * size[2];
  Layout whole{Xyz{}, size[0], size[0] * size[1]};
  /// A box that touches no edge of the image, and its place there.
  Xyz box{3, size[1] > 1 ? 2U : 1U, size[2] > 1 ? 2U : 1U};
  Layout inner{Xyz{2, box[1] - 1, box[2] - 1}, whole.row, whole.slice};
  /// Host memory with room after each row and each slice.
  Layout padded{Xyz{}, size[0] + 3, (size[0] + 3) * (size[1] + 1)};
  Values spacious = counting(padded.slice * size[2], 5000);
  Values pixels = counting(count, 0x01020300);
  Memory image = make_image(pixels, whole);
};
INSTANTIATE_TEST_SUITE_P(
    , Images,
    ::testing::Values(ImageKind{"image1d", CL_MEM_OBJECT_IMAGE1D, Xyz{7, 1, 1}},
                      ImageKind{"image1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, Xyz{7, 1, 1}},
                      ImageKind{"image1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, Xyz{7, 1, 4}},
                      ImageKind{"image2d", CL_MEM_OBJECT_IMAGE2D, Xyz{7, 5, 1}},
                      ImageKind{"image2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, Xyz{7, 5, 4}},
                      ImageKind{"image3d", CL_MEM_OBJECT_IMAGE3D, Xyz{7, 5, 4}}),
    ::testing::PrintToStringParamName{});

TEST_P(Images, DescribeThemselves) {
  const auto number = [&](cl_uint name) { return query_image(image, name).as<std::size_t>(); };
  const bool is_3d = type == CL_MEM_OBJECT_IMAGE3D;
  EXPECT_EQ(query(image, CL_MEM_TYPE).as<cl_uint>(), type);
  EXPECT_EQ(query_image(image, CL_IMAGE_FORMAT).list<cl_uint>(),
            (Values{CL_RGBA, CL_UNSIGNED_INT8}));
  EXPECT_EQ(number(CL_IMAGE_ELEMENT_SIZE), 4U);
  EXPECT_EQ(number(CL_IMAGE_WIDTH), size[0]);
  EXPECT_EQ(number(CL_IMAGE_HEIGHT), size[1] > 1 ? size[1] : 0);
  EXPECT_EQ(number(CL_IMAGE_DEPTH), is_3d ? size[2] : 0);
  EXPECT_EQ(number(CL_IMAGE_ARRAY_SIZE), size[2] > 1 && !is_3d ? size[2] : 0);
  EXPECT_GE(number(CL_IMAGE_ROW_PITCH), 4 * size[0]);
  EXPECT_EQ(number(CL_IMAGE_SLICE_PITCH) != 0, size[2] > 1);
  EXPECT_EQ(query_image(image, CL_IMAGE_BUFFER).as<cl_mem>() != nullptr,
            type == CL_MEM_OBJECT_IMAGE1D_BUFFER);
  EXPECT_EQ(query_image(image, CL_IMAGE_NUM_MIP_LEVELS).as<cl_uint>(), 0U);
  EXPECT_EQ(query_image(image, CL_IMAGE_NUM_SAMPLES).as<cl_uint>(), 0U);
  expect_code(CL_INVALID_VALUE, query_image(image, CL_DEVICE_NAME).status());
}

TEST_P(Images, ListTheRequiredFormatsAndEachListedOneCanBeMade) {
  cl_uint length = 0;
  check(clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, type, 0, nullptr, &length));
  std::vector<cl_image_format> formats(length);
  check(
      clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, type, length, formats.data(), nullptr));

  const auto storage = make_buffer(context, Values(4 * count));
  auto description = describe_image(type, size[0], size[1], size[2]);
  description.buffer = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? storage.get() : nullptr;
  std::set<std::pair<cl_uint, cl_uint>> listed;
  for (const auto& format : formats) {
    const Memory made{
        clCreateImage(context, CL_MEM_READ_ONLY, &format, &description, nullptr, Gives{})};
    listed.emplace(format.image_channel_order, format.image_channel_data_type);
  }
  for (const cl_uint channel :
       Values{CL_UNORM_INT8, CL_UNORM_INT16, CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32,
              CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT, CL_FLOAT}) {
    EXPECT_TRUE(listed.contains({CL_RGBA, channel})) << channel;
  }
  EXPECT_TRUE(listed.contains({CL_BGRA, CL_UNORM_INT8}));
}

TEST_P(Images, AreMadeFromPaddedMemory) {
  copy_box(spacious.data(), padded, pixels.data(), whole, size);
  EXPECT_EQ(read(make_image(spacious, padded)), pixels);
}

TEST_P(Images, ABoxIsReadIntoPaddedMemory) {
  auto expected = spacious;
  copy_box(pixels.data(), inner, expected.data(), padded, box);
  check(clEnqueueReadImage(queue, image, CL_FALSE, api(inner.origin), api(box), 4 * padded.row,
                           slice_pitch(padded), spacious.data(), 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_EQ(spacious, expected);
}

TEST_P(Images, ABoxIsWrittenFromPaddedMemory) {
  check(clEnqueueWriteImage(queue, image, CL_FALSE, api(inner.origin), api(box), 4 * padded.row,
                            slice_pitch(padded), spacious.data(), 0, nullptr, nullptr));
  copy_box(spacious.data(), padded, pixels.data(), inner, box);
  EXPECT_EQ(read(image), pixels);
}

TEST_P(Images, ABoxIsFilled) {
  const Values colour{1, 2, 3, 4};
  check(clEnqueueFillImage(queue, image, colour.data(), api(inner.origin), api(box), 0, nullptr,
                           nullptr));
  copy_box(Values(count, 0x04030201).data(), whole, pixels.data(), inner, box);
  EXPECT_EQ(read(image), pixels);
}

TEST_P(Images, ABoxIsCopiedToAnotherImage) {
  Values expected(count);
  const auto target = make_image(expected, whole);
  check(clEnqueueCopyImage(queue, image, target, api(inner.origin), Xyz{}, api(box), 0, nullptr,
                           nullptr));
  copy_box(pixels.data(), inner, expected.data(), whole, box);
  EXPECT_EQ(read(target), expected);
}

TEST_P(Images, ARowIsCopiedToAnImageOfAnotherKind) {
  const auto target = make_image_2d(context, 3, Values(6));
  check(clEnqueueCopyImage(queue, image, target, api(inner.origin), Xyz{0, 1, 0}, Xyz{3, 1, 1}, 0,
                           nullptr, nullptr));
  const cl_uint first = pixels[inner.index(0, 0, 0)];
  EXPECT_EQ(pixels_of(queue, target, Xyz{3, 2, 1}), (Values{0, 0, 0, first, first + 1, first + 2}));
}

TEST_P(Images, ABoxIsCopiedThroughABuffer) {
  Values expected(16);
  const auto buffer = make_buffer(context, expected);
  const Layout packed{Xyz{1, 0, 0}, box[0], box[0] * box[1]};
  check(clEnqueueCopyImageToBuffer(queue, image, buffer, api(inner.origin), api(box), 4, 0, nullptr,
                                   nullptr));
  copy_box(pixels.data(), inner, expected.data(), packed, box);
  EXPECT_EQ(contents(queue, buffer), expected);

  check(clEnqueueCopyBufferToImage(queue, buffer, image, 4, Xyz{}, api(box), 0, nullptr, nullptr));
  copy_box(expected.data(), packed, pixels.data(), whole, box);
  EXPECT_EQ(read(image), pixels);
}

TEST_P(Images, ABoxIsMapped) {
  std::size_t row = 0;
  std::size_t slice = 1;
  auto* const mapped = static_cast<cl_uint*>(
      clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, api(inner.origin),
                        api(box), &row, &slice, 0, nullptr, nullptr, Gives{}));
  ASSERT_NE(mapped, nullptr);
  EXPECT_EQ(slice != 0, size[2] > 1);
  const Layout given{Xyz{}, row / 4, slice / 4};
  auto seen = pixels;
  copy_box(mapped, given, seen.data(), inner, box);
  EXPECT_EQ(seen, pixels);

  copy_box(spacious.data(), padded, mapped, given, box);
  check(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
  copy_box(spacious.data(), padded, pixels.data(), inner, box);
  EXPECT_EQ(read(image), pixels);
}

TEST_P(Images, AMapGivesTheCallersMemoryAndPitches) {
  const auto borrowed = make_image(spacious, padded, CL_MEM_USE_HOST_PTR);
  check(clEnqueueCopyImage(queue, image, borrowed, Xyz{}, Xyz{}, api(size), 0, nullptr, nullptr));
  std::size_t row = 0;
  std::size_t slice = 0;
  auto* const mapped = static_cast<cl_uint*>(
      clEnqueueMapImage(queue, borrowed, CL_TRUE, CL_MAP_READ, api(inner.origin), api(box), &row,
                        &slice, 0, nullptr, nullptr, Gives{}));
  ASSERT_EQ(mapped, &spacious[padded.index(inner.origin[0], inner.origin[1], inner.origin[2])]);
  EXPECT_TRUE(size[1] == 1 || row == 4 * padded.row) << row;
  EXPECT_EQ(slice, slice_pitch(padded));
  auto seen = pixels;
  copy_box(mapped, padded, seen.data(), inner, box);
  EXPECT_EQ(seen, pixels);
  check(clEnqueueUnmapMemObject(queue, borrowed, mapped, 0, nullptr, nullptr));
}

TEST_P(Images, KernelsReadAndWriteThem) {
  const auto buffer = make_buffer(context, Values(count));
  run("load_", image, buffer);
  EXPECT_EQ(contents(queue, buffer), pixels);
  if (type != CL_MEM_OBJECT_IMAGE3D || has_extension(device, "cl_khr_3d_image_writes")) {
    run("store_", image, make_buffer(context, counting(count, 9)));
    EXPECT_EQ(read(image), counting(count, 9));
  }
}

TEST_P(Images, RefuseBoxesThatLeaveThem) {
  const Xyz one{1, 1, 1};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto with = [&](Xyz base, std::size_t value) {
      base.at(axis) = value;
      return base;
    };
    const auto end = api(size).at(axis);
    for (const auto& [origin, region] :
         {std::pair{with(Xyz{}, end), one}, std::pair{Xyz{}, with(one, end + 1)},
          std::pair{Xyz{}, with(one, 0)}, std::pair{with(Xyz{}, SIZE_MAX), with(one, 2)}}) {
      SCOPED_TRACE(::testing::Message{} << "axis " << axis << ": " << origin.at(axis) << " + "
                                        << region.at(axis));
      std::size_t pitch = 0;
      expect_code(CL_INVALID_VALUE, clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0,
                                                       spacious.data(), 0, nullptr, nullptr));
      expect_code(CL_INVALID_VALUE, clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0,
                                                        spacious.data(), 0, nullptr, nullptr));
      expect_code(CL_INVALID_VALUE, clEnqueueFillImage(queue, image, spacious.data(), origin,
                                                       region, 0, nullptr, nullptr));
      expect_null(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, origin, region, &pitch,
                                    &pitch, 0, nullptr, nullptr, Gives{CL_INVALID_VALUE}));
    }
  }
}

using ImagesOfBuffers = DriverTest;

TEST_F(ImagesOfBuffers, ShareTheBuffersBytesBothWays) {
  const auto buffer = make_buffer(context, counting(8));
  auto description = describe_image(CL_MEM_OBJECT_IMAGE1D_BUFFER, 8);
  description.buffer = buffer;
  const Memory image{clCreateImage(context, 0, &rgba_bytes, &description, nullptr, Gives{})};
  EXPECT_EQ(query(image, CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>(), buffer.get());
  launch(queue, kernel("add", buffer, 1U), 8);
  EXPECT_EQ(pixels_of(queue, image, Xyz{8, 1, 1}), counting(8, 1));

  const auto other = make_buffer(context, counting(8, 50));
  launch(queue, make_kernel(image_program(), "store_image1d_buffer", image, other), 8);
  EXPECT_EQ(contents(queue, buffer), counting(8, 50));
}

}  // namespace
}  // namespace gpx::test
