#include <numeric>

#include <gpx/testing/compare.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::test {
namespace {

using Ints = std::vector<int>;

/// OpenCL C that HIP cannot run unaided. OpenCL's own devices show what is right.
class OpenClC : public DeviceTest {
 protected:
  /// The first `count` ints that kernel `k` leaves in its first argument.
  [[nodiscard]] Ints results(const std::string& text, std::size_t count,
                             const Grid& grid = {.global = 1}) const {
    const auto out = device.create_buffer(Ints(count));
    queue.launch(kernel(text), grid, out);
    return contents<int>(out);
  }
};
INSTANTIATE_TEST_SUITE_P(On, OpenClC, ::testing::ValuesIn(opencl_c_targets()), name_of);

TEST_P(OpenClC, VectorLiteralsAndSwizzlesMeanWhatTheyDoInOpenCl) {
  EXPECT_EQ(results(R"(kernel void k(global int4* out) {
    const float4 v = (float4)(1, 2, 3, 4);
    out[0] = convert_int4(v.wzyx) + (v > 2.5f);
    out[1] = (int4)(convert_uchar_sat(300), mad_hi(1 << 30, 8, 1), __OPENCL_VERSION__ >= 120, 0); })",
                    8),
            (Ints{4, 3, 1, 0, 255, 3, 1, 0}));
}

// On AMD, HIP has a second entry point for groups above 256. A local argument follows the kernel's
// own local memory in both.
TEST_P(OpenClC, ALargeGroupTakesAKernelsWideEntryPoint) {
  const auto reverse = kernel(R"(kernel void k(global int* out, local int* ids) {
    volatile local char own[7];
    const int id = get_local_id(0), size = get_local_size(0);
    if (id < 7) own[id] = 1;
    ids[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = ids[size - 1 - id] + own[id % 7] + (int)((size_t)ids % 4); })");
  const auto largest = std::min<std::size_t>(reverse.info().max_group_size, 1024);
  if (device.info().backend == "hip") {
    EXPECT_EQ(reverse.info().max_group_size, 1024U);
  }
  for (const auto wanted : {256UL, 257UL, 1024UL}) {
    const auto size = std::min(wanted, largest);
    const auto out = device.create_buffer(Ints(size));
    queue.launch(reverse, {.global = size, .local = size}, out, local(size * sizeof(int)));
    Ints expected(size);
    std::iota(expected.rbegin(), expected.rend(), 1);
    EXPECT_EQ(contents<int>(out), expected);
  }
}

TEST_P(OpenClC, AnyFunctionSeesTheOffsetAndTheDimensions) {
  EXPECT_EQ(results(R"(
    inline int dimensions(void) { return get_work_dim(); }
    __attribute__((noinline)) int id(uint axis) { return get_global_id(axis) * 10 + get_global_offset(axis); }
    kernel void store(global int* out, int value) { *out = value; }
    kernel void k(global int* out) {
      if (get_local_id(0) == 1 && get_local_id(1) == 0) {
        for (int axis = 0; axis < 3; ++axis) out[axis] = id(axis);
        store(out + 3, dimensions());
      } })",
                    4, {.global = {2, 2}, .local = {2, 2}, .offset = {3, 5}}),
            (Ints{43, 55, 0, 2}));
}

TEST_P(OpenClC, ConstantTablesAndArgumentsPassForEachOther) {
  const auto pick = kernel(R"(
    constant int table[] = {10, 20, 30};
    constant char text[] = "addrspace(4) noinline";
    kernel void k(global int* out, constant int* given) {
      constant int* from = get_global_id(0) == 0 ? table : given;
      out[get_global_id(0)] = from[given[0]] + text[9 + given[0]]; })");
  const auto out = device.create_buffer(8);
  queue.launch(pick, {.global = 2}, out, device.create_buffer(Ints{1, 7}));
  EXPECT_EQ(contents<int>(out), (Ints{20 + '4', 7 + '4'}));
}

TEST_P(OpenClC, SixtyFourBitAtomicsCarry) {
  EXPECT_EQ(results(R"(
    #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
    #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
    kernel void k(global long* out) {
      atom_add(out, 0x80000000L);
      atom_min(out + 1, -(long)get_global_id(0)); })",
                    4, {.global = 64}),
            (Ints{0, 32, -63, -1}));
}

TEST_P(OpenClC, LongRotationsWrapTheirCount) {
  EXPECT_EQ(results(R"(kernel void k(global ulong* out) {
    const ulong x = 6 + out[0], n = 65 + out[1];
    out[0] = rotate(x, n);
    out[1] = (x >> (n & 63)) | (x << (-n & 63)); })",
                    4),
            (Ints{12, 0, 3, 0}));
}

TEST_P(OpenClC, ThreeLaneCopiesHalvesAndNativeMaths) {
  const auto compute = kernel(R"(
    kernel void k(global float3* data, global half* halves) {
      local float3 tile[2];
      event_t copied = async_work_group_copy(tile, data, 2, 0);
      wait_group_events(1, &copied);
      const float3 v = tile[1];
      vstore_half(v.z, 1, halves);
      vstore4((float4)(native_sin(v).x, native_exp(v.y), native_powr(v.z, v.y), native_log10(v.z) + vload_half(1, halves)), 0, (global float*)data); })");
  const auto data = device.create_buffer(std::array{float4{}, float4{0.5F, 2, 10, 0}});
  queue.launch(compute, {.global = 1}, data, device.create_buffer(4));
  EXPECT_EQ(testing::compare_l2(contents<float>(data.slice(0, 16)),
                                std::vector{0.479426F, 7.389056F, 100.0F, 11.0F}, 1e-4)
                .message,
            "");
}

TEST_P(OpenClC, ConstantSamplersWorkWhereverTheyAreDeclared) {
  const Folder folder;
  folder.write("sub/modes.h", "#define MODES (CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST)");
  folder.write("sub/samplers.h",
               "#pragma once\n#include \"modes.h\"\n/* ; sampler_t = { */ const sampler_t edge = "
               "MODES | CLK_ADDRESS_CLAMP_TO_EDGE;");
  const auto file = folder.write("k.cl", R"(
    #include "sub/samplers.h"
    #include "sub/samplers.h"
    __constant sampler_t border = MODES | CLK_ADDRESS_CLAMP;
    int red(__read_only image2d_t image, sampler_t sampler) { return read_imagei(image, sampler, (int2)(5, 0)).x; }
    kernel void k(global int* out, read_only image2d_t image) {
      const sampler_t inner = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
      out[0] = red(image, edge);
      out[1] = red(image, border);
      out[2] = read_imagei(image, inner, (float2)(1.25f, 0)).x;
      out[3] = get_image_dim(image).x * 100 + __LINE__;
      out[4] = get_image_channel_data_type(image) == CLK_SIGNED_INT32 && get_image_channel_order(image) == CLK_RGBA; })");
  const auto out = device.create_buffer(20);
  queue.launch(device.build(Source::from_file(file)).kernel("k"), {.global = 1}, out,
               device.create_image({2, 1}, {Channels::rgba, ChannelType::int32},
                                   std::array{int4{7}, int4{8}}));
  EXPECT_EQ(contents<int>(out), (Ints{8, 0, 7, 211, 1}));
}

TEST_P(OpenClC, ConstantSamplersWorkBehindGuardsAndTypedefs) {
  const auto out = device.create_buffer(12);
  queue.launch(kernel(R"(
    #ifdef __cplusplus
    extern "C" {
    #endif
    const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    #ifdef __cplusplus
    }
    #endif
    typedef sampler_t Way;
    const Way border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    #define s0(x) ((x) >> 3)
    #define s1 7
    kernel void k(global int* out, read_only image2d_t image) {
      out[0] = read_imagei(image, edge, (int2)(5, 0)).x;
      out[1] = read_imagei(image, border, (int2)(5, 0)).x;
      out[2] = get_image_width(image) + get_image_height(image) + s1; })"),
               {.global = 1}, out,
               device.create_image({2, 1}, {Channels::rgba, ChannelType::int32},
                                   std::array{int4{7}, int4{8}}));
  EXPECT_EQ(contents<int>(out), (Ints{8, 0, 10}));
}

TEST_P(OpenClC, ImagesTakeHalvesAndMayBeBothReadAndWritten) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "few OpenCL runtimes have both";
  }
  const auto image = device.create_image({2, 1}, {Channels::rg, ChannelType::float16},
                                         std::array<std::uint16_t, 4>{0x3c00, 0x4000, 0, 0});
  const auto other =
      device.create_image({1, 1}, {Channels::r, ChannelType::float32}, std::array{4.0F});
  const auto* text = R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void k(read_write image2d_t image, read_only image2d_t other) {
      const half4 four = read_imageh(other, CLK_ADDRESS_CLAMP, (float2)(0.5f, 0.5f));
      const half4 first = read_imageh(image, (int2)(0, 0));
      write_imageh(image, (int2)(0, 0), first * four.x);
      atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
      write_imagef(image, (int2)(1, 0), read_imagef(image, (int2)(0, 0)).ywxz); })";
  queue.launch(device.build(source(text), {.options = "-cl-std=CL2.0"}).kernel("k"), {.global = 1},
               image, other);
  std::array<std::uint16_t, 4> halves{};
  queue.read(image, halves);
  EXPECT_EQ(halves, (std::array<std::uint16_t, 4>{0x4400, 0x4800, 0x4800, 0x3c00}));
}

TEST_P(OpenClC, ImagesAndSamplersMayHaveTypedefs) {
  const auto out = device.create_buffer(4);
  const auto image = device.create_image({2, 1}, {Channels::rgba, ChannelType::int32},
                                         std::array{int4{7}, int4{8}});
  const auto read = [&](const std::string& sampler_type, AddressMode address, const auto& x) {
    queue.launch(kernel("typedef read_only image2d_t In; typedef sampler_t Way;\n"
                        "kernel void k(global int* out, In image, " +
                        sampler_type +
                        " way, uint x) "
                        "{ *out = read_imagei(image, way, (int2)(x, 0)).x; }"),
                 {.global = 1}, out, image, Sampler{.address = address}, x);
    return contents<int>(out).front();
  };
  GPX_EXPECT_REFUSED(read("sampler_t", AddressMode::edge, Sampler{}), "argument 3 is a sampler");
  if (device.info().platform == "Portable Computing Language" && !image.is_emulated()) {
    GPX_EXPECT_ERROR(unsupported, read("sampler_t", AddressMode::edge, 5), "typedef In");
  } else {
    EXPECT_EQ(read("sampler_t", AddressMode::edge, 5), 8);
  }
  if (device.info().backend == "opencl" && !image.is_emulated()) {
    GPX_EXPECT_REFUSED(read("Way", AddressMode::edge, 5), "argument 2 is a sampler");
    return;
  }
  EXPECT_EQ(read("Way", AddressMode::edge, 5), 8);
  EXPECT_EQ(read("Way", AddressMode::clamp, 5), 0);
}

}  // namespace
}  // namespace gpx::test
