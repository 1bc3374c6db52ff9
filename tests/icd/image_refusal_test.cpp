
#include "tests/icd/support/images.hpp"

namespace gpx::test {
namespace {

class ImageRefusals : public DriverTest {
 protected:
  void expect_refused(cl_int code, const cl_image_format* format, const cl_image_desc& description,
                      void* memory = nullptr, Place place = Place::current()) const {
    const cl_mem_flags flags = memory != nullptr ? CL_MEM_COPY_HOST_PTR : 0;
    expect_null(clCreateImage(context, flags, format, &description, memory, Gives{code, place}),
                place);
  }

  Values host = Values(64);
  cl_image_desc square = describe_image(CL_MEM_OBJECT_IMAGE2D, 4, 4);
  Memory image = make_image_2d(context, 4, counting(16));
  Xyz all{4, 4, 1};
};

TEST_F(ImageRefusals, BadFormats) {
  expect_refused(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, nullptr, square);
  for (const auto& format : {cl_image_format{0x7777, CL_FLOAT}, cl_image_format{CL_RGBA, 0x7777},
                             cl_image_format{CL_RGBA, CL_UNORM_SHORT_565}}) {
    expect_refused(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, &format, square);
  }
  const cl_image_format unlisted{CL_RGBx, CL_UNORM_SHORT_555};
  expect_refused(CL_IMAGE_FORMAT_NOT_SUPPORTED, &unlisted, square);

  cl_uint count = 0;
  cl_image_format format{};
  expect_code(CL_INVALID_VALUE,
              clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_BUFFER, 0, nullptr, &count));
  expect_code(CL_INVALID_VALUE,
              clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, &format, &count));
}

TEST_F(ImageRefusals, BadDescriptions) {
  expect_null(
      clCreateImage(context, 0, &rgba_bytes, nullptr, nullptr, Gives{CL_INVALID_IMAGE_DESCRIPTOR}));
  expect_refused(CL_INVALID_IMAGE_DESCRIPTOR, &rgba_bytes,
                 describe_image(CL_MEM_OBJECT_BUFFER, 4, 4));
  expect_refused(CL_INVALID_IMAGE_DESCRIPTOR, &rgba_bytes,
                 describe_image(CL_MEM_OBJECT_IMAGE1D_BUFFER, 4));
  auto changed = square;
  changed.num_mip_levels = 2;
  expect_refused(CL_INVALID_IMAGE_DESCRIPTOR, &rgba_bytes, changed);

  changed = square;
  changed.image_row_pitch = 32;
  expect_refused(CL_INVALID_IMAGE_DESCRIPTOR, &rgba_bytes, changed);
  for (const std::size_t pitch : {12U, 18U}) {
    changed.image_row_pitch = pitch;
    expect_refused(CL_INVALID_IMAGE_DESCRIPTOR, &rgba_bytes, changed, host.data());
  }
  expect_null(clCreateImage(context, CL_MEM_USE_HOST_PTR, &rgba_bytes, &square, nullptr,
                            Gives{CL_INVALID_HOST_PTR}));
}

TEST_F(ImageRefusals, SizesOverTheLimitsEvenIfTheProductWraps) {
  const auto over = [&](cl_uint limit) { return query(device, limit).as<std::size_t>() + 1; };
  constexpr std::size_t huge = std::size_t{1} << 32;
  for (const auto& description :
       {describe_image(CL_MEM_OBJECT_IMAGE1D, over(CL_DEVICE_IMAGE2D_MAX_WIDTH)),
        describe_image(CL_MEM_OBJECT_IMAGE2D, 1, over(CL_DEVICE_IMAGE2D_MAX_HEIGHT)),
        describe_image(CL_MEM_OBJECT_IMAGE2D, huge, huge),
        describe_image(CL_MEM_OBJECT_IMAGE2D_ARRAY, 1, 1, over(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE)),
        describe_image(CL_MEM_OBJECT_IMAGE3D, 1, 1, over(CL_DEVICE_IMAGE3D_MAX_DEPTH))}) {
    expect_refused(CL_INVALID_IMAGE_SIZE, &rgba_bytes, description);
  }
  expect_null(
      clCreateImage2D(context, 0, &rgba_bytes, 0, 4, 0, nullptr, Gives{CL_INVALID_IMAGE_SIZE}));
  expect_null(clCreateImage3D(context, 0, &rgba_bytes, 4, 4, 0, 0, 0, nullptr,
                              Gives{CL_INVALID_IMAGE_SIZE}));
}

TEST_F(ImageRefusals, BadCopies) {
  const auto floats = make_image_2d(context, 4, Values(16), {CL_R, CL_FLOAT});
  const auto small = make_buffer(context, Values(16));
  expect_code(CL_IMAGE_FORMAT_MISMATCH,
              clEnqueueCopyImage(queue, image, floats, Xyz{}, Xyz{}, all, 0, nullptr, nullptr));
  expect_code(CL_MEM_COPY_OVERLAP, clEnqueueCopyImage(queue, image, image, Xyz{}, Xyz{1, 1, 0},
                                                      Xyz{2, 2, 1}, 0, nullptr, nullptr));
  expect_code(CL_SUCCESS, clEnqueueCopyImage(queue, image, image, Xyz{}, Xyz{2, 1, 0}, Xyz{2, 2, 1},
                                             0, nullptr, nullptr));
  for (const std::size_t offset : {std::size_t{4}, SIZE_MAX - 3}) {
    expect_code(CL_INVALID_VALUE, clEnqueueCopyImageToBuffer(queue, image, small, Xyz{}, all,
                                                             offset, 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE, clEnqueueCopyBufferToImage(queue, small, image, offset, Xyz{},
                                                             all, 0, nullptr, nullptr));
  }
}

TEST_F(ImageRefusals, BadTransfers) {
  const auto read = [&](cl_mem from, const std::size_t* origin, std::size_t row, void* to) {
    return clEnqueueReadImage(queue, from, CL_TRUE, origin, all, row, 0, to, 0, nullptr, nullptr);
  };
  expect_code(CL_INVALID_VALUE, read(image, nullptr, 0, host.data()));
  expect_code(CL_INVALID_VALUE, read(image, Xyz{}, 0, nullptr));
  expect_code(CL_INVALID_VALUE, read(image, Xyz{}, 12, host.data()));
  const Memory hidden{
      clCreateImage(context, CL_MEM_HOST_NO_ACCESS, &rgba_bytes, &square, nullptr, Gives{})};
  expect_code(CL_INVALID_OPERATION, read(hidden, Xyz{}, 0, host.data()));
  expect_code(CL_INVALID_VALUE,
              clEnqueueFillImage(queue, image, nullptr, Xyz{}, all, 0, nullptr, nullptr));
  expect_null(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, Xyz{}, all, nullptr, nullptr, 0,
                                nullptr, nullptr, Gives{CL_INVALID_VALUE}));
}

TEST_F(ImageRefusals, AnArgumentWhoseAccessTheImageForbids) {
  const Memory input{
      clCreateImage(context, CL_MEM_READ_ONLY, &rgba_bytes, &square, nullptr, Gives{})};
  const Memory output{
      clCreateImage(context, CL_MEM_WRITE_ONLY, &rgba_bytes, &square, nullptr, Gives{})};
  expect_code(CL_INVALID_ARG_VALUE,
              offer_argument(make_kernel(image_program(), "store_image2d"), 0, input));
  expect_code(CL_INVALID_ARG_VALUE,
              offer_argument(make_kernel(image_program(), "load_image2d"), 0, output));
}

}  // namespace
}  // namespace gpx::test
