
#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class SubBuffers : public DriverTest {
 protected:
  static void expect_refused(cl_int code, cl_mem whole, cl_mem_flags flags, cl_buffer_region region,
                             Place place = Place::current()) {
    expect_null(
        clCreateSubBuffer(whole, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, Gives{code, place}),
        place);
  }

  std::size_t step = sub_buffer_step();
  Values host = counting(4 * step);
  Memory parent = make_buffer(context, host);
  Memory part = make_sub_buffer(parent, step, 2 * step);
};

TEST_F(SubBuffers, ShareTheirParentsBytes) {
  launch(queue, kernel("add", part, 1000U), 2 * step);
  for (std::size_t i = step; i < 3 * step; ++i) {
    host[i] += 1000;
  }
  EXPECT_EQ(contents(queue, parent), host);

  const cl_uint five = 5;
  check(clEnqueueFillBuffer(queue, parent, &five, 4, 0, 4 * host.size(), 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, part), Values(2 * step, 5));
}

TEST_F(SubBuffers, DescribeThemselvesAndInheritFlags) {
  const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY;
  const Memory whole{clCreateBuffer(context, flags, 4 * host.size(), host.data(), Gives{})};
  const auto piece = make_sub_buffer(whole, step, 3);
  EXPECT_EQ(query(piece, CL_MEM_FLAGS).as<cl_mem_flags>(), flags);
  EXPECT_EQ(query(piece, CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>(), whole.get());
  EXPECT_EQ(query(piece, CL_MEM_OFFSET).as<std::size_t>(), 4 * step);
  EXPECT_EQ(query(piece, CL_MEM_SIZE).as<std::size_t>(), 12U);
  EXPECT_EQ(query(piece, CL_MEM_HOST_PTR).as<cl_uint*>(), &host[step]);
  expect_code(CL_INVALID_OPERATION,
              clEnqueueWriteBuffer(queue, piece, CL_TRUE, 0, 4, &step, 0, nullptr, nullptr));
}

TEST_F(SubBuffers, KeepTheirParentAlive) {
  auto* const whole = parent.get();
  parent.reset();
  EXPECT_EQ(contents(queue, part), counting(2 * step, static_cast<cl_uint>(step)));
  ASSERT_EQ(query(part, CL_MEM_ASSOCIATED_MEMOBJECT).as<cl_mem>(), whole);
  EXPECT_EQ(query(whole, CL_MEM_SIZE).as<std::size_t>(), 16 * step);
}

TEST_F(SubBuffers, OverlapIsJudgedInTheParent) {
  const auto later = make_sub_buffer(parent, 2 * step, 2 * step);
  expect_code(CL_MEM_COPY_OVERLAP,
              clEnqueueCopyBuffer(queue, part, later, 4 * step, 0, 4, 0, nullptr, nullptr));
  check(clEnqueueCopyBuffer(queue, part, later, 0, 0, 4 * step, 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, parent).at(2 * step), step);
}

TEST_F(SubBuffers, EndAtTheirOwnEnd) {
  expect_code(CL_INVALID_VALUE, clEnqueueReadBuffer(queue, part, CL_TRUE, 8 * step, 4, host.data(),
                                                    0, nullptr, nullptr));
}

TEST_F(SubBuffers, RefuseBadRegionsAndWiderAccess) {
  expect_refused(CL_INVALID_MEM_OBJECT, part, 0, {0, 4});
  expect_refused(CL_MISALIGNED_SUB_BUFFER_OFFSET, parent, 0, {4, 4});
  expect_refused(CL_INVALID_BUFFER_SIZE, parent, 0, {0, 0});
  expect_refused(CL_INVALID_VALUE, parent, 0, {4 * step, 12 * step + 1});
  expect_refused(CL_INVALID_VALUE, parent, 0, {4 * step, SIZE_MAX});
  expect_refused(CL_INVALID_VALUE, parent, CL_MEM_ALLOC_HOST_PTR, {0, 4});
  const auto guarded = make_buffer(context, host, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
  for (const cl_mem_flags flags :
       Values{CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY, CL_MEM_HOST_READ_ONLY}) {
    expect_refused(CL_INVALID_VALUE, guarded, flags, {0, 4});
  }
  const cl_buffer_region region{0, 4};
  expect_null(clCreateSubBuffer(parent, 0, 0x7777, &region, Gives{CL_INVALID_VALUE}));
  expect_null(
      clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, nullptr, Gives{CL_INVALID_VALUE}));
}

}  // namespace
}  // namespace gpx::test
