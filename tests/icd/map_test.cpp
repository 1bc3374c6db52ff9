#include <algorithm>
#include <atomic>
#include <span>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class MapTest : public DriverTest {
 protected:
  std::span<cl_uint> map(cl_mem buffer, cl_map_flags access, std::size_t first,
                         std::size_t count) const {
    cl_int status = CL_SUCCESS;
    void* mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, access, 4 * first, 4 * count, 0,
                                      nullptr, nullptr, &status);
    check(status);
    return {static_cast<cl_uint*>(mapped), count};
  }

  void unmap(cl_mem buffer, std::span<cl_uint> mapped) const {
    check(clEnqueueUnmapMemObject(queue, buffer, mapped.data(), 0, nullptr, nullptr));
  }

  Values host = counting(1024);
};

/// The parameter says where the buffer's memory comes from.
class Maps : public MapTest, public ::testing::WithParamInterface<int> {
 protected:
  void TearDown() override { check(clFinish(queue)); }

  Memory buffer{
      clCreateBuffer(context, static_cast<cl_mem_flags>(GetParam()), 4096, host.data(), Gives{})};
};
INSTANTIATE_TEST_SUITE_P(, Maps,
                         ::testing::Values(CL_MEM_COPY_HOST_PTR,
                                           CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,
                                           CL_MEM_USE_HOST_PTR));

TEST_P(Maps, ShowAKernelsResultsAndTakeTheHostsWrites) {
  const auto add = kernel("add", buffer, 1U);
  launch(queue, add, 1024);
  const auto mapped = map(buffer, CL_MAP_READ | CL_MAP_WRITE, 10, 5);
  EXPECT_TRUE(std::ranges::equal(mapped, counting(5, 11)));
  mapped[2] = 99;
  unmap(buffer, mapped);
  launch(queue, add, 1024);
  auto expected = counting(1024, 2);
  expected[12] = 100;
  EXPECT_EQ(contents(queue, buffer), expected);
}

TEST_P(Maps, ForWritingKeepWhatIsNotWritten) {
  launch(queue, kernel("add", buffer, 1U), 1024);
  const auto partly = map(buffer, CL_MAP_WRITE, 0, 8);
  partly[0] = 77;
  unmap(buffer, partly);
  const auto wholly = map(buffer, CL_MAP_WRITE_INVALIDATE_REGION, 8, 1);
  wholly[0] = 88;
  unmap(buffer, wholly);
  auto expected = counting(1024, 1);
  expected[0] = 77;
  expected[8] = 88;
  EXPECT_EQ(contents(queue, buffer), expected);
}

TEST_P(Maps, ThatDoNotBlockGiveTheirAddressBeforeTheirContents) {
  const auto gate = make_user_event(context);
  launch(queue, kernel("add", buffer, 5U), 1024, {gate});
  Event ready;
  auto* const mapped = static_cast<cl_uint*>(clEnqueueMapBuffer(
      queue, buffer, CL_FALSE, CL_MAP_READ, 0, 4096, 0, nullptr, ready.out(), Gives{}));
  EXPECT_GT(status_of(ready), CL_COMPLETE);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  wait_for(ready);
  EXPECT_EQ(Values(mapped, mapped + 1024), counting(1024, 5));
  unmap(buffer, {mapped, 1024});
}

TEST_P(Maps, MayBeSeveralAtOnce) {
  const auto first = map(buffer, CL_MAP_READ, 0, 8);
  const auto again = map(buffer, CL_MAP_READ, 0, 16);
  const auto written = map(buffer, CL_MAP_WRITE, 100, 1);
  written[0] = 7;
  const auto another = map(buffer, CL_MAP_WRITE, 101, 1);
  another[0] = 8;
  EXPECT_EQ(query(buffer, CL_MEM_MAP_COUNT).as<cl_uint>(), 4U);
  unmap(buffer, first);
  unmap(buffer, written);
  check(clFinish(queue));
  EXPECT_TRUE(std::ranges::equal(again, counting(16)));
  unmap(buffer, again);
  unmap(buffer, another);
  const auto result = contents(queue, buffer);
  EXPECT_EQ(result[100], 7U);
  EXPECT_EQ(result[101], 8U);
  EXPECT_EQ(query(buffer, CL_MEM_MAP_COUNT).as<cl_uint>(), 0U);
}

TEST_P(Maps, OfASubBufferWriteToTheParent) {
  const auto step = sub_buffer_step();
  const auto part = make_sub_buffer(buffer, step, 8);
  const auto mapped = map(part, CL_MAP_READ | CL_MAP_WRITE, 2, 1);
  EXPECT_EQ(mapped[0], step + 2);
  mapped[0] = 0;
  unmap(part, mapped);
  EXPECT_EQ(contents(queue, buffer).at(step + 2), 0U);
}

// Programs get pinned memory this way, and never unmap it.
TEST_P(Maps, LastAsTheHostSideOfTransfers) {
  const auto staging = map(buffer, CL_MAP_READ | CL_MAP_WRITE, 0, 1024);
  const auto work = make_buffer(context, Values(1024));
  const auto add = kernel("add", work, 1U);
  for (int round = 0; round < 3; ++round) {
    check(
        clEnqueueWriteBuffer(queue, work, CL_FALSE, 0, 4096, staging.data(), 0, nullptr, nullptr));
    launch(queue, add, 1024);
    check(clEnqueueReadBuffer(queue, work, CL_FALSE, 0, 4096, staging.data(), 0, nullptr, nullptr));
  }
  check(clFinish(queue));
  EXPECT_TRUE(std::ranges::equal(staging, counting(1024, 3)));
}

TEST_P(Maps, RefuseBadFlagsAndPointers) {
  for (const cl_map_flags access : Values{CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 1 << 20}) {
    expect_null(clEnqueueMapBuffer(queue, buffer, CL_TRUE, access, 0, 4, 0, nullptr, nullptr,
                                   Gives{CL_INVALID_VALUE}));
  }
  expect_null(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 0, 0, nullptr, nullptr,
                                 Gives{CL_INVALID_VALUE}));
  const auto mapped = map(buffer, CL_MAP_READ, 0, 8);
  expect_code(CL_INVALID_VALUE,
              clEnqueueUnmapMemObject(queue, buffer, &mapped[1], 0, nullptr, nullptr));
  // A refused unmap leaves the map in place.
  expect_code(CL_INVALID_EVENT_WAIT_LIST,
              clEnqueueUnmapMemObject(queue, buffer, mapped.data(), 1, nullptr, nullptr));
  unmap(buffer, mapped);
  check(clFinish(queue));
  expect_code(CL_INVALID_VALUE,
              clEnqueueUnmapMemObject(queue, buffer, mapped.data(), 0, nullptr, nullptr));
}

using HostPointers = MapTest;

TEST_F(HostPointers, AMapGivesTheCallersAddressHoweverItIsAligned) {
  const Memory buffer{clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 400, &host[1], Gives{})};
  EXPECT_EQ(query(buffer, CL_MEM_HOST_PTR).as<cl_uint*>(), &host[1]);
  launch(queue, kernel("add", buffer, 1000U), 100);
  const auto mapped = map(buffer, CL_MAP_READ, 10, 90);
  EXPECT_EQ(mapped.data(), &host[11]);
  EXPECT_EQ(host[11], 1011U);
  EXPECT_EQ(host[101], 101U);
  unmap(buffer, mapped);
  check(clFinish(queue));
}

TEST_F(HostPointers, MayBeReadIntoThemselves) {
  const Memory buffer{clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4096, host.data(), Gives{})};
  launch(queue, kernel("add", buffer, 1U), 1024);
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4096, host.data(), 0, nullptr, nullptr));
  EXPECT_EQ(host, counting(1024, 1));
}

TEST_F(HostPointers, NothingIsWrittenToThemAtOrAfterRelease) {
  Memory buffer{clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4096, host.data(), Gives{})};
  std::atomic<bool> is_gone = false;
  check(clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &is_gone));
  launch(queue, kernel("add", buffer, 1U), 1024);
  check(clFinish(queue));
  // Programs free their memory as soon as the work is done, and release the buffer later.
  std::ranges::fill(host, 7);
  buffer.reset();
  queue.reset();
  ASSERT_TRUE(eventually([&] { return is_gone.load(); }));
  pause_briefly();
  EXPECT_EQ(host, Values(1024, 7));
}

}  // namespace
}  // namespace gpx::test
