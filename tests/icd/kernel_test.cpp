#include <bit>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Kernels : public DriverTest {
 protected:
  Memory buffer = make_buffer(context, Values(6));
};

TEST_F(Kernels, DescribeThemselves) {
  const auto fixed = kernel("fixed");
  EXPECT_EQ(query(fixed, CL_KERNEL_FUNCTION_NAME).text(), "fixed");
  EXPECT_EQ(query(fixed, CL_KERNEL_NUM_ARGS).as<cl_uint>(), 1U);
  EXPECT_EQ(query(fixed, CL_KERNEL_REFERENCE_COUNT).as<cl_uint>(), 1U);
  EXPECT_EQ(query(fixed, CL_KERNEL_CONTEXT).as<cl_context>(), context);
  EXPECT_EQ(query(fixed, CL_KERNEL_PROGRAM).as<cl_program>(), shared_program());
  const auto attributes = query(fixed, CL_KERNEL_ATTRIBUTES).text();
  EXPECT_TRUE(attributes.starts_with("reqd_work_group_size(4,") || is_on_pocl(device))
      << attributes;
  expect_code(CL_INVALID_VALUE, query(fixed, CL_DEVICE_NAME).status());
}

TEST_F(Kernels, DescribeTheirGroups) {
  const auto reverse = kernel("reverse");
  const auto largest = query_group(reverse, nullptr, CL_KERNEL_WORK_GROUP_SIZE).as<std::size_t>();
  EXPECT_GE(largest, 1U);
  EXPECT_LE(largest, query(device, CL_DEVICE_MAX_WORK_GROUP_SIZE).as<std::size_t>());
  EXPECT_GE(
      query_group(reverse, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE).as<std::size_t>(),
      1U);
  EXPECT_EQ(query_group(reverse, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE).list<std::size_t>(),
            std::vector<std::size_t>(3));
  EXPECT_EQ(query_group(reverse, device, CL_KERNEL_PRIVATE_MEM_SIZE).bytes().size(), 8U);
  expect_code(CL_INVALID_VALUE, query_group(reverse, device, CL_KERNEL_GLOBAL_WORK_SIZE).status());

  EXPECT_LT(query_group(reverse, device, CL_KERNEL_LOCAL_MEM_SIZE).as<cl_ulong>(), 4096U);
  check(clSetKernelArg(reverse, 1, 4096, nullptr));
  EXPECT_GE(query_group(reverse, device, CL_KERNEL_LOCAL_MEM_SIZE).as<cl_ulong>(), 4096U);
}

TEST_F(Kernels, DescribeTheirArguments) {
  struct Argument {
    const char* name;
    const char* type;
    cl_uint space;
    cl_bitfield qualifiers;
  };
  const auto kinds = kernel("kinds");
  cl_uint index = 0;
  for (const auto& [name, type, space, qualifiers] :
       {Argument{"out", "uint*", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_TYPE_RESTRICT},
        Argument{"table", "int*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST},
        Argument{"scratch", "float*", CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_TYPE_VOLATILE},
        Argument{"pair", "Pair", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0},
        Argument{"bytes", "uchar3", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0},
        Argument{"vectors", "float4*", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_TYPE_CONST},
        Argument{"last", "ushort", CL_KERNEL_ARG_ADDRESS_PRIVATE, 0}}) {
    SCOPED_TRACE(name);
    EXPECT_EQ(query_argument(kinds, index, CL_KERNEL_ARG_NAME).text(), name);
    EXPECT_EQ(query_argument(kinds, index, CL_KERNEL_ARG_TYPE_NAME).text(), type);
    EXPECT_EQ(query_argument(kinds, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER).as<cl_uint>(), space);
    EXPECT_EQ(query_argument(kinds, index, CL_KERNEL_ARG_TYPE_QUALIFIER).as<cl_bitfield>(),
              qualifiers);
    EXPECT_EQ(query_argument(kinds, index, CL_KERNEL_ARG_ACCESS_QUALIFIER).as<cl_int>(),
              CL_KERNEL_ARG_ACCESS_NONE);
    ++index;
  }
  expect_code(CL_INVALID_ARG_INDEX, query_argument(kinds, index, CL_KERNEL_ARG_NAME).status());
  expect_code(CL_INVALID_VALUE, query_argument(kinds, 0, CL_DEVICE_NAME).status());
}

TEST_F(Kernels, DescribeImagesAndSamplersAsTheSourceHasThem) {
  const auto sample = make_kernel(image_program(), "sample");
  EXPECT_EQ(query(sample, CL_KERNEL_NUM_ARGS).as<cl_uint>(), 4U);
  EXPECT_EQ(query_argument(sample, 0, CL_KERNEL_ARG_TYPE_NAME).text(), "image2d_t");
  EXPECT_EQ(query_argument(sample, 0, CL_KERNEL_ARG_ADDRESS_QUALIFIER).as<cl_int>(),
            CL_KERNEL_ARG_ADDRESS_GLOBAL);
  EXPECT_EQ(query_argument(sample, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER).as<cl_int>(),
            CL_KERNEL_ARG_ACCESS_READ_ONLY);
  EXPECT_EQ(query_argument(sample, 1, CL_KERNEL_ARG_TYPE_NAME).text(), "sampler_t");
  const auto store = make_kernel(image_program(), "store_image1d_array");
  EXPECT_EQ(query_argument(store, 0, CL_KERNEL_ARG_TYPE_NAME).text(), "image1d_array_t");
  EXPECT_EQ(query_argument(store, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER).as<cl_int>(),
            CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
}

TEST_F(Kernels, TakeEveryKindOfArgument) {
  struct Pair {
    cl_char small;
    cl_long large;
  };
  const auto table = make_buffer(context, {0, 1}, CL_MEM_READ_ONLY);
  const auto vectors = make_buffer(context, {0, 0, 0, std::bit_cast<cl_uint>(2.0F)});
  const auto kinds = kernel("kinds", buffer, table);
  check(clSetKernelArg(kinds, 2, 4, nullptr));
  set_argument(kinds, 3, Pair{3, cl_long{4} << 32});
  set_argument(kinds, 4, std::array<cl_uchar, 4>{0, 0, 5, 0});
  set_argument(kinds, 5, vectors);
  set_argument(kinds, 6, cl_ushort{6});
  launch(queue, kinds, 1);
  EXPECT_EQ(contents(queue, buffer), counting(6, 1));
}

TEST_F(Kernels, TakeANullBufferInBothSpellings) {
  const auto copy = kernel("copy", cl_mem{}, buffer);
  launch(queue, copy, 1);
  EXPECT_EQ(contents(queue, buffer)[0], 404U);
  set_argument(copy, 0, buffer);
  check(clSetKernelArg(copy, 0, sizeof(cl_mem), nullptr));
  launch(queue, copy, 6);
  EXPECT_EQ(contents(queue, buffer), Values(6, 404));
}

TEST_F(Kernels, RefuseBadArgumentsAndKeepTheOldOnes) {
  const auto add = kernel("add", buffer, 1U);
  const cl_ulong value = 9;
  expect_code(CL_INVALID_ARG_INDEX, clSetKernelArg(add, 2, 4, &value));
  expect_code(CL_INVALID_ARG_INDEX, clSetKernelArg(add, UINT32_MAX, 4, &value));
  for (const std::size_t size : {std::size_t{0}, std::size_t{2}, std::size_t{8}, SIZE_MAX}) {
    expect_code(CL_INVALID_ARG_SIZE, clSetKernelArg(add, 1, size, &value));
  }
  expect_code(CL_INVALID_ARG_SIZE, offer_argument(add, 0, 9U));
  expect_code(CL_INVALID_ARG_VALUE, clSetKernelArg(add, 1, 4, nullptr));
  launch(queue, add, 6);
  EXPECT_EQ(contents(queue, buffer), Values(6, 1));

  const auto reverse = kernel("reverse");
  expect_code(CL_INVALID_ARG_SIZE, clSetKernelArg(reverse, 1, 0, nullptr));
  expect_code(CL_INVALID_ARG_VALUE, clSetKernelArg(reverse, 1, 8, &value));
}

TEST_F(Kernels, ACloneHasTheArgumentsAndThenItsOwn) {
  auto original = kernel("add", buffer, 1U);
  const Kernel clone{clCloneKernel(original, Gives{})};
  EXPECT_EQ(query(clone, CL_KERNEL_REFERENCE_COUNT).as<cl_uint>(), 1U);
  set_argument(original, 1, 10U);
  launch(queue, clone, 6);
  set_argument(clone, 1, 100U);
  launch(queue, original, 6);
  original.reset();
  launch(queue, clone, 6);
  EXPECT_EQ(contents(queue, buffer), Values(6, 111));
}

TEST_F(Kernels, SubGroupQueriesAgreeWithTheDeviceAndEachOther) {
  const auto add = kernel("add");
  const auto ask = [&](cl_uint name, std::size_t input, cl_int code = CL_SUCCESS) {
    std::size_t answer = SIZE_MAX;
    expect_code(code, clGetKernelSubGroupInfo(add, device, name, input != 0 ? sizeof(input) : 0,
                                              input != 0 ? &input : nullptr, sizeof(answer),
                                              &answer, nullptr));
    return answer;
  };
  if (query(device, CL_DEVICE_MAX_NUM_SUB_GROUPS).as<cl_uint>() == 0) {
    ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 128, CL_INVALID_OPERATION);
    return;
  }
  const auto width = ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 128);
  EXPECT_EQ(ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 128) * width, 128U);
  EXPECT_EQ(ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, width + 1), 2U);
  EXPECT_EQ(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 2), 2 * width);
  EXPECT_EQ(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, ask(CL_KERNEL_MAX_NUM_SUB_GROUPS, 0) + 1),
            0U);
  EXPECT_EQ(ask(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0), 0U);
  ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 0, CL_INVALID_VALUE);
  ask(CL_DEVICE_NAME, 128, CL_INVALID_VALUE);
}

}  // namespace
}  // namespace gpx::test
