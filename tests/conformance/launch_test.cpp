#include <algorithm>
#include <random>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Words = std::vector<std::uint32_t>;

GPX_DEVICE_SUITE(Launches);

constexpr const char* record_ids = R"(
KERNEL void k(GLOBAL unsigned* ids, GLOBAL unsigned* sizes, int x, int y, int z WITH_GRID) {
  const size_t i = OFFSET_ID(0) - x, j = OFFSET_ID(1) - y, l = OFFSET_ID(2) - z;
  ids[(l * GLOBAL_SIZE(1) + j) * GLOBAL_SIZE(0) + i] += (l * GLOBAL_SIZE(1) + j) * GLOBAL_SIZE(0) + i + 1;
  sizes[0] = DIMENSIONS;
  sizes[1] = LOCAL_SIZE(0);
  sizes[2] = LOCAL_SIZE(1);
  sizes[3] = LOCAL_SIZE(2);
})";

std::uint32_t size_in(const Range& range, std::size_t axis) {
  return static_cast<std::uint32_t>(std::max<std::size_t>(range[axis], 1));
}

TEST_P(Launches, RunEachWorkItemOnceWithTheReportedGroupSize) {
  const auto record = kernel(record_ids);
  for (const auto& grid :
       {Grid{.global = 1024}, Grid{.global = 257, .offset = 1000}, Grid{.global = {64, 24}},
        Grid{.global = {6, 4}, .local = {3, 2}, .offset = {5, 0}},
        Grid{.global = {5, 3, 7}, .offset = {1, 2, 3}}}) {
    const std::size_t count =
        std::size_t{size_in(grid.global, 0)} * size_in(grid.global, 1) * size_in(grid.global, 2);
    const auto ids = device.create_buffer(Words(count, 0));
    const auto sizes = device.create_buffer(16);
    const auto offset = [&](std::size_t axis) { return static_cast<int>(grid.offset[axis]); };
    queue.launch(record, grid, ids, sizes, offset(0), offset(1), offset(2));

    const auto local =
        grid.local.dimensions() != 0 ? grid.local : record.group_size_for(grid.global);
    EXPECT_EQ(contents(ids), counting(count, 1));
    EXPECT_EQ(contents(sizes), (Words{static_cast<std::uint32_t>(grid.global.dimensions()),
                                      size_in(local, 0), size_in(local, 1), size_in(local, 2)}));
  }
}

TEST_P(Launches, AutomaticGroupsDivideAnyGrid) {
  const auto record = kernel(record_ids);
  EXPECT_EQ(record.group_size_for(1 << 20), Range{256});
  EXPECT_EQ(record.group_size_for({1024, 1024}), (Range{32, 8}));
  std::mt19937 random{1};
  for (int trial = 0; trial < 500; ++trial) {
    const Range global{(random() % 2000) + 1, (random() % 100) + 1, (random() % 300) + 1};
    const auto local = record.group_size_for(global);
    ASSERT_LE(local[0] * local[1] * local[2], record.info().max_group_size);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      ASSERT_EQ(global[axis] % local[axis], 0U);
      ASSERT_LE(local[axis], device.info().max_group_extent.at(axis));
    }
  }
}

TEST_P(Launches, TheLargestGroupRuns) {
  const auto count = kernel("KERNEL void k(GLOBAL unsigned* n) { ATOMIC_ADD(n, 1u); }");
  const auto size = std::min(count.info().max_group_size, device.info().max_group_extent[0]);
  const auto total = device.create_buffer(Words{0});
  queue.launch(count, {.global = size * 2, .local = size}, total);
  queue.launch(count, {.global = {4, 0}}, total);
  EXPECT_EQ(contents(total).front(), size * 2);
}

TEST_P(Launches, RefuseBadGrids) {
  const auto nothing = kernel("KERNEL void k() {}");
  const auto launch = [&](const Grid& grid) { queue.launch(nothing, grid); };
  const auto most = nothing.info().max_group_size;
  GPX_EXPECT_REFUSED(launch({}), "global size is not given");
  GPX_EXPECT_REFUSED(launch({.global = 100, .local = 64}), "64 does not divide", "100");
  GPX_EXPECT_REFUSED(launch({.global = 8, .local = 0}), "from 1 to");
  GPX_EXPECT_REFUSED(launch({.global = -1}), "-1 is negative");
  GPX_EXPECT_REFUSED(launch({.global = -1, .local = 1}), "-1 is negative");
  GPX_EXPECT_REFUSED(launch({.global = most + 1, .local = most + 1}), "the local size is");
  GPX_EXPECT_REFUSED(launch({.global = 4, .offset = -1}), "offset -1");
  GPX_EXPECT_REFUSED(launch({.global = 4, .local = 4, .offset = -1}), "offset -1");
  GPX_EXPECT_REFUSED(launch({.global = {1L << 40, 1L << 40}}), "overflows");
  GPX_EXPECT_REFUSED(launch({.global = {8, 8}, .local = 8}), "2 dimensions", "local size has 1");
  GPX_EXPECT_REFUSED(launch({.global = {most, 4}, .local = {most / 2, 4}}), "at most");
}

TEST_P(Launches, PassScalarsVectorsAndStructs) {
  struct Mixed {
    std::int8_t small;
    double large;
    std::int16_t last;
  };
  const auto copy = kernel(R"(
    typedef struct { signed char small; double large; short last; } Mixed;
    KERNEL void k(GLOBAL double* out, unsigned char a, long b, short c, float4 d, float e, int3 f,
                  Mixed g, CONSTANT unsigned* h, GLOBAL int* none) {
      out[0] = a; out[1] = b; out[2] = c; out[3] = d.x; out[4] = d.w; out[5] = e; out[6] = f.z;
      out[7] = g.small; out[8] = g.large; out[9] = g.last; out[10] = h[2]; out[11] = none == 0;
    })");
  const auto out = device.create_buffer(12 * sizeof(double));
  queue.launch(copy, {.global = 1}, out, std::uint8_t{200}, std::int64_t{-(1L << 40)},
               std::int16_t{-3}, float4{1.5F, 2, 3, 4.5F}, 0.25F, int3{7, 8, 9},
               Mixed{-5, 1e100, 77}, device.create_buffer(counting(3, 40)), nullptr);
  EXPECT_EQ(contents<double>(out), (std::vector<double>{200, -1099511627776.0, -3, 1.5, 4.5, 0.25,
                                                        9, -5, 1e100, 77, 42, 1}));
}

TEST_P(Launches, LocalArgumentsLieApartFromEachOtherAndFromTheKernelsOwn) {
  const auto reverse = kernel(R"(
    KERNEL void k(GLOBAL unsigned* x, LOCAL(unsigned char) bytes, LOCAL(unsigned long) longs) {
      SHARED unsigned own[7];
      const size_t i = LOCAL_ID(0);
      own[i] = x[ID(0)] * 100; bytes[i] = i; longs[i] = i * 10;
      BARRIER;
      x[ID(0)] = own[6 - i] + bytes[6 - i] + longs[6 - i];
    })");
  const auto values = device.create_buffer(counting(700));
  queue.launch(reverse, {.global = 700, .local = 7}, values, local(7), local(56));
  Words expected(700);
  for (std::uint32_t index = 0; index < 700; ++index) {
    const auto mirror = 6 - (index % 7);
    expected[index] = (((index / 7 * 7) + mirror) * 100) + (mirror * 11);
  }
  EXPECT_EQ(contents(values), expected);

  GPX_EXPECT_REFUSED(queue.launch(reverse, {.global = 7}, values, local(7), local(56), local(4)),
                     "got 4");
  const auto limit = device.info().local_memory;
  for (const auto bytes : {std::size_t{0}, limit + 4, std::size_t{1} << 30}) {
    GPX_EXPECT_REFUSED(queue.launch(reverse, {.global = 7}, values, local(7), local(bytes)),
                       "argument 2", "local memory");
  }
  // PoCL 5 says that the kernel's own arrays take no room.
  if (device.info().driver_version.starts_with("5.0+")) {
    return;
  }
  EXPECT_GE(reverse.info().local_bytes, 28U);
  GPX_EXPECT_REFUSED(
      queue.launch(reverse, {.global = 7}, values, local(limit / 2), local(limit / 2)),
      "local memory");
}

TEST_P(Launches, RefuseWrongArgumentsAndShowTheSignature) {
  const auto scale =
      kernel("KERNEL void k(GLOBAL float* x, float a, float4 v, int n) { x[n] = a * v.y; }");
  const auto x = device.create_buffer(4);
  const auto launch = [&](const auto&... values) { queue.launch(scale, {.global = 1}, values...); };
  const float4 v{0, 3, 0, 0};
  GPX_EXPECT_REFUSED(launch(x, 2.0F, v), "k(float*", "takes 4 arguments, but got 3");
  GPX_EXPECT_REFUSED(launch(x, 2.0F, v, 0, 0), "got 5");
  GPX_EXPECT_REFUSED(launch(x, 2, v, 0), "argument 1", "type int", "type float");
  GPX_EXPECT_REFUSED(launch(x, 2.0, v, 0), "argument 1", "type double");
  GPX_EXPECT_REFUSED(launch(x, 2.0F, float2{}, 0), "float2", "float4");
  GPX_EXPECT_REFUSED(launch(x, 2.0F, int4{}, 0), "int4", "float4");
  GPX_EXPECT_REFUSED(launch(x, 2.0F, v, std::size_t{0}), "argument 3", "ulong");
  GPX_EXPECT_REFUSED(launch(std::uint64_t{8}, 2.0F, v, 0), "argument 0", "must be a buffer");
  GPX_EXPECT_REFUSED(launch(local(4), 2.0F, v, 0), "is local memory");
  GPX_EXPECT_REFUSED(launch(x, x, v, 0), "argument 1 is a buffer");
  launch(x, 2.0F, v, 0U);
  EXPECT_EQ(contents<float>(x).front(), 6.0F);
}

TEST_P(Launches, RefuseAWrongSizeForAStructOrATypedef) {
  const auto take = kernel(R"(
    typedef float real;
    typedef struct { int a, b, c; } Triple;
    KERNEL void k(GLOBAL float* out, real r, Triple t) { out[0] = r + t.c; })");
  const auto out = device.create_buffer(4);
  const std::array triple{1, 2, 3};
  GPX_EXPECT_REFUSED(queue.launch(take, {.global = 1}, out, 1.0, triple), "argument 1",
                     "type float");
  GPX_EXPECT_REFUSED(queue.launch(take, {.global = 1}, out, 1, triple), "argument 1", "type float");
  GPX_EXPECT_REFUSED(queue.launch(take, {.global = 1}, out, 1.0F, std::array{1, 2}), "8 bytes",
                     "12 bytes");
  queue.launch(take, {.global = 1}, out, 0.5F, triple);
  EXPECT_EQ(contents<float>(out).front(), 3.5F);
}

TEST_P(Launches, AnArgumentListKeepsItsValuesBetweenLaunches) {
  const auto add = kernel(
      "KERNEL void k(GLOBAL unsigned* x, LOCAL(unsigned) t, unsigned n, CONSTANT unsigned* c) { "
      "t[0] = n; x[0] += t[0] + c[0]; }");
  const auto total = device.create_buffer(Words{0});
  Arguments arguments;
  arguments.set(3, device.create_buffer(Words{100})).set(0, total).set(1, local(4));
  GPX_EXPECT_REFUSED(queue.launch(add, {.global = 1}, arguments), "argument 2 is not set");
  GPX_EXPECT_REFUSED(queue.launch(add, {.global = 1}, arguments.set(2, 1.0F)), "type float");
  queue.launch(add, {.global = 1}, arguments.set(2, 1));
  queue.launch(add, {.global = 1}, arguments.set_bytes(2, detail::bytes_of(Words{20})));
  EXPECT_EQ(contents(total).front(), 221U);
  GPX_EXPECT_REFUSED(arguments.set(1000, 1), "no argument 1000");
}

TEST_P(Launches, ARequiredGroupSizeIsReportedUsedAndEnforced) {
  if (language() == Language::hip) {
    const auto bounded = kernel("KERNEL void __launch_bounds__(128) k(int n) {}");
    EXPECT_EQ(bounded.info().max_group_size, 128U);
    GPX_EXPECT_REFUSED(queue.launch(bounded, {.global = 256, .local = 256}, 0), "at most 128");
    return;
  }
  const auto fixed = kernel(
      "KERNEL __attribute__((reqd_work_group_size(4, 2, 1))) void k(GLOBAL unsigned* x) { x[0] = "
      "LOCAL_SIZE(0) * 10 + LOCAL_SIZE(1); }");
  const auto sizes = device.create_buffer(4);
  EXPECT_EQ(fixed.info().required_group_size, (Range{4, 2, 1}));
  queue.launch(fixed, {.global = {8, 8}}, sizes);
  EXPECT_EQ(contents(sizes).front(), 42U);
  GPX_EXPECT_REFUSED(queue.launch(fixed, {.global = {8, 8}, .local = {2, 4}}, sizes),
                     "requires 4 x 2 x 1");
}

TEST_P(Launches, AGpuKernelReportsItsRegisters) {
  if (device.info().type != DeviceType::gpu ||
      device.info().platform == "Portable Computing Language") {
    GTEST_SKIP() << "only a GPU's compiler reports registers";
  }
  for (int build = 0; build < 2; ++build) {
    const auto program = device.build(source("KERNEL void k(GLOBAL int* x) { x[ID(0)] *= 3; }"),
                                      {.use_cache = false});
    EXPECT_GT(program.kernel("k").info().registers, 1U);
    EXPECT_EQ(program.kernel("k").info().spill_bytes, 0U);
    EXPECT_EQ(program.log(), "");
  }
}

static_assert(!KernelArgument<float*> && !KernelArgument<std::span<float>> &&
              !KernelArgument<std::string_view> && !KernelArgument<std::vector<float>> &&
              !KernelArgument<HostBuffer>);
static_assert(sizeof(float3) == 16 && alignof(float3) == 16 && sizeof(Vector<double, 16>) == 128);

TEST_P(Launches, AnArgumentThatChangesIsNeverTakenForTheLastOne) {
  const auto store =
      kernel("KERNEL void k(GLOBAL unsigned* out, unsigned value) { *out = value; }");
  for (const std::uint32_t value : {0U, 0U, 1U << 31, 0U, 7U, 7U}) {
    // The runtime is likely to give it the handle of the one before.
    const auto out = device.create_buffer(counting(1, 99));
    queue.launch(store, {.global = 1}, out, value);
    EXPECT_EQ(contents(out), counting(1, value));
  }
}

}  // namespace
}  // namespace gpx::test
