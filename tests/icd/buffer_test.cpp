#include <algorithm>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Buffers : public DriverTest {
 protected:
  Values host = counting(64);
  Memory buffer = make_buffer(context, host);
};

TEST_F(Buffers, DescribeThemselves) {
  const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  const cl_mem_properties none = 0;
  const Memory made{clCreateBufferWithProperties(context, &none, flags, 256, host.data(), Gives{})};
  EXPECT_EQ(query(made, CL_MEM_TYPE).as<cl_uint>(), cl_uint{CL_MEM_OBJECT_BUFFER});
  EXPECT_EQ(query(made, CL_MEM_FLAGS).as<cl_mem_flags>(), flags);
  EXPECT_EQ(query(made, CL_MEM_CONTEXT).as<cl_context>(), context);
  EXPECT_EQ(query(made, CL_MEM_REFERENCE_COUNT).as<cl_uint>(), 1U);
  EXPECT_EQ(query(made, CL_MEM_OFFSET).as<std::size_t>(), 0U);
  EXPECT_EQ(query(made, CL_MEM_PROPERTIES).as<cl_mem_properties>(), none);
  EXPECT_EQ(query(buffer, CL_MEM_PROPERTIES).bytes(), "");
  expect_null(query(made, CL_MEM_HOST_PTR).as<void*>());
  expect_null(query(made, CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>());
  expect_code(CL_INVALID_VALUE, query(made, CL_DEVICE_NAME).status());

  std::ranges::fill(host, 0);
  EXPECT_EQ(contents(queue, made), counting(64));
}

TEST_F(Buffers, RefuseBadSizesFlagsAndPointers) {
  const auto largest = query(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE).as<std::size_t>();
  for (const std::size_t size : {std::size_t{0}, largest + 1, SIZE_MAX}) {
    expect_null(clCreateBuffer(context, 0, size, nullptr, Gives{CL_INVALID_BUFFER_SIZE}));
  }
  for (const cl_mem_flags flags :
       Values{CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE | CL_MEM_READ_ONLY,
              CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY,
              CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 1 << 28}) {
    expect_null(clCreateBuffer(context, flags, 4, nullptr, Gives{CL_INVALID_VALUE}));
  }
  for (const cl_mem_flags flags : Values{CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR}) {
    expect_null(clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, 4, host.data(),
                               Gives{CL_INVALID_VALUE}));
  }
  expect_null(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, nullptr, Gives{CL_INVALID_HOST_PTR}));
  expect_null(
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, nullptr, Gives{CL_INVALID_HOST_PTR}));
  expect_null(clCreateBuffer(context, 0, 4, host.data(), Gives{CL_INVALID_HOST_PTR}));
  const std::array<cl_mem_properties, 3> unknown{0x7777, 1, 0};
  expect_null(clCreateBufferWithProperties(context, unknown.data(), 0, 4, nullptr,
                                           Gives{CL_INVALID_PROPERTY}));
  expect_null(clCreateBuffer(context, 0, 0, nullptr, nullptr));
}

TEST_F(Buffers, TransfersThatDoNotBlockKeepTheirOrder) {
  // Large enough for a driver to take another path than for a few bytes.
  for (const std::size_t count : {std::size_t{3}, std::size_t{1} << 20}) {
    const auto target = make_buffer(context, Values(count + 2));
    const auto written = counting(count, 7);
    Values before(count + 2, 1);
    Values after(count);
    check(clEnqueueReadBuffer(queue, target, CL_FALSE, 0, 4 * before.size(), before.data(), 0,
                              nullptr, nullptr));
    check(clEnqueueWriteBuffer(queue, target, CL_FALSE, 4, 4 * count, written.data(), 0, nullptr,
                               nullptr));
    Event read;
    check(clEnqueueReadBuffer(queue, target, CL_FALSE, 4, 4 * count, after.data(), 0, nullptr,
                              read.out()));
    wait_for(read);
    EXPECT_TRUE(before == Values(count + 2));
    EXPECT_TRUE(after == written);
  }
}

TEST_F(Buffers, AWriteSeesWhatAnEarlierReadPutInHostMemory) {
  const auto target = make_buffer(context, Values(64));
  Values between(64);
  launch(queue, kernel("add", buffer, 1U), 64);
  check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 256, between.data(), 0, nullptr, nullptr));
  check(clEnqueueWriteBuffer(queue, target, CL_FALSE, 0, 256, between.data(), 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, target), counting(64, 1));
}

TEST_F(Buffers, AreFilledWithPatternsOfEverySize) {
  for (std::size_t size = 1; size <= 128; size *= 2) {
    const auto target = make_buffer(context, Values(160));
    auto pattern = counting(32, 0x01020304);
    Values expected(160);
    for (std::size_t copy = 1; copy <= 3; ++copy) {
      std::memcpy(reinterpret_cast<char*>(expected.data()) + copy * size, pattern.data(), size);
    }
    check(clEnqueueFillBuffer(queue, target, pattern.data(), size, size, 3 * size, 0, nullptr,
                              nullptr));
    // The pattern is the caller's again at once.
    std::ranges::fill(pattern, 0);
    EXPECT_EQ(contents(queue, target), expected) << size;
  }
}

TEST_F(Buffers, RefuseBadFills) {
  const auto fill = [&](const void* pattern, std::size_t width, std::size_t offset,
                        std::size_t size) {
    return clEnqueueFillBuffer(queue, buffer, pattern, width, offset, size, 0, nullptr, nullptr);
  };
  expect_code(CL_INVALID_VALUE, fill(nullptr, 4, 0, 4));
  expect_code(CL_INVALID_VALUE, fill(host.data(), 0, 0, 4));
  expect_code(CL_INVALID_VALUE, fill(host.data(), 3, 0, 6));
  expect_code(CL_INVALID_VALUE, fill(host.data(), 256, 0, 256));
  expect_code(CL_INVALID_VALUE, fill(host.data(), 4, 2, 4));
  expect_code(CL_INVALID_VALUE, fill(host.data(), 4, 0, 6));
}

TEST_F(Buffers, AreCopiedUnlessTheRangesOverlap) {
  const auto copy = [&](std::size_t from, std::size_t to, std::size_t size) {
    return clEnqueueCopyBuffer(queue, buffer, buffer, from, to, size, 0, nullptr, nullptr);
  };
  expect_code(CL_MEM_COPY_OVERLAP, copy(0, 0, 4));
  expect_code(CL_MEM_COPY_OVERLAP, copy(0, 15, 16));
  expect_code(CL_MEM_COPY_OVERLAP, copy(15, 0, 16));
  check(copy(0, 16, 16));
  std::copy_n(host.begin(), 4, host.begin() + 4);
  EXPECT_EQ(contents(queue, buffer), host);
}

TEST_F(Buffers, RefuseRangesPastTheEndEvenIfTheSumWraps) {
  const auto other = make_buffer(context, Values(256));
  using Range = std::pair<std::size_t, std::size_t>;
  for (const auto& [offset, size] :
       {Range{0, 260}, Range{256, 4}, Range{SIZE_MAX - 3, 8}, Range{8, SIZE_MAX - 3}}) {
    SCOPED_TRACE(std::to_string(offset) + " + " + std::to_string(size));
    expect_code(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size,
                                                      host.data(), 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE, clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size,
                                                       host.data(), 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE, clEnqueueFillBuffer(queue, buffer, host.data(), 4, offset, size,
                                                      0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE,
                clEnqueueCopyBuffer(queue, buffer, other, offset, 0, size, 0, nullptr, nullptr));
    expect_code(CL_INVALID_VALUE,
                clEnqueueCopyBuffer(queue, other, buffer, 0, offset, size, 0, nullptr, nullptr));
    expect_null(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, offset, size, 0, nullptr,
                                   nullptr, Gives{CL_INVALID_VALUE}));
  }
  expect_code(CL_INVALID_VALUE,
              clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, nullptr, 0, nullptr, nullptr));
  expect_code(CL_INVALID_VALUE,
              clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, nullptr, 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, buffer), counting(64));
}

TEST_F(Buffers, HostAccessFlagsBindTheHostAlone) {
  for (const cl_uint flag :
       Values{CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS}) {
    SCOPED_TRACE(flag);
    const auto guarded = make_buffer(context, host, flag);
    const cl_int reading = flag == CL_MEM_HOST_READ_ONLY ? CL_SUCCESS : CL_INVALID_OPERATION;
    const cl_int writing = flag == CL_MEM_HOST_WRITE_ONLY ? CL_SUCCESS : CL_INVALID_OPERATION;
    expect_code(reading, clEnqueueReadBuffer(queue, guarded, CL_TRUE, 0, 4, host.data(), 0, nullptr,
                                             nullptr));
    expect_code(writing, clEnqueueWriteBuffer(queue, guarded, CL_TRUE, 0, 4, host.data(), 0,
                                              nullptr, nullptr));
    expect_code(reading,
                clEnqueueReadBufferRect(queue, guarded, CL_TRUE, Xyz{}, Xyz{}, Xyz{4, 1, 1}, 0, 0,
                                        0, 0, host.data(), 0, nullptr, nullptr));
    expect_code(writing,
                clEnqueueWriteBufferRect(queue, guarded, CL_TRUE, Xyz{}, Xyz{}, Xyz{4, 1, 1}, 0, 0,
                                         0, 0, host.data(), 0, nullptr, nullptr));
    for (const cl_uint access : Values{CL_MAP_READ, CL_MAP_WRITE}) {
      if (void* mapped =
              clEnqueueMapBuffer(queue, guarded, CL_TRUE, access, 0, 4, 0, nullptr, nullptr,
                                 Gives{access == CL_MAP_READ ? reading : writing})) {
        check(clEnqueueUnmapMemObject(queue, guarded, mapped, 0, nullptr, nullptr));
      }
    }
    launch(queue, kernel("add", guarded, 1U), 64);
    check(clEnqueueCopyBuffer(queue, guarded, buffer, 0, 0, 256, 0, nullptr, nullptr));
    EXPECT_EQ(contents(queue, buffer), counting(64, 1));
  }
}

TEST_F(Buffers, KernelAccessFlagsDoNotBindTheHost) {
  const auto input = make_buffer(context, Values(64), CL_MEM_READ_ONLY);
  const auto output = make_buffer(context, Values(64), CL_MEM_WRITE_ONLY);
  const cl_uint nine = 9;
  check(clEnqueueFillBuffer(queue, input, &nine, 4, 0, 256, 0, nullptr, nullptr));
  launch(queue, kernel("copy", input, output), 64);
  EXPECT_EQ(contents(queue, output), Values(64, 9));
}

TEST_F(Buffers, KeepTheirContentsWhenMigrated) {
  const auto migrate = [&](cl_uint count, const cl_mem* list, cl_mem_migration_flags flags) {
    return clEnqueueMigrateMemObjects(queue, count, list, flags, 0, nullptr, nullptr);
  };
  check(migrate(1, buffer.address(), CL_MIGRATE_MEM_OBJECT_HOST));
  check(migrate(1, buffer.address(), 0));
  EXPECT_EQ(contents(queue, buffer), host);
  expect_code(CL_INVALID_VALUE, migrate(0, buffer.address(), 0));
  expect_code(CL_INVALID_VALUE, migrate(1, nullptr, 0));
  expect_code(CL_INVALID_VALUE, migrate(1, buffer.address(), 1 << 20));
}

}  // namespace
}  // namespace gpx::test
