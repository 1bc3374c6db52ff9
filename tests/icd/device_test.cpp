#include <algorithm>
#include <bit>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

using DeviceQueries = DriverTest;

TEST(PlatformQueries, AllAnswerAndAgree) {
  auto* const platform = the_platform();
  EXPECT_EQ(query(platform, CL_PLATFORM_NAME).text(), "gpx") << "run this under gpx-exec";
  EXPECT_EQ(query(platform, CL_PLATFORM_PROFILE).text(), "FULL_PROFILE");
  EXPECT_TRUE(query(platform, CL_PLATFORM_VERSION).text().starts_with("OpenCL 3.0 "));
  EXPECT_EQ(query(platform, CL_PLATFORM_NUMERIC_VERSION).as<cl_version>() >> 12, 3U << 10);
  EXPECT_NE(query(platform, CL_PLATFORM_VENDOR).text(), "");
  EXPECT_NE(query(platform, CL_PLATFORM_ICD_SUFFIX_KHR).text(), "");
  const auto extensions = query(platform, CL_PLATFORM_EXTENSIONS).words();
  EXPECT_TRUE(extensions.contains("cl_khr_icd"));
  EXPECT_EQ(extensions, query(platform, CL_PLATFORM_EXTENSIONS_WITH_VERSION).names());
  expect_code(CL_INVALID_VALUE, query(platform, CL_DEVICE_NAME).status());
  expect_code(CL_SUCCESS, clUnloadPlatformCompiler(platform));
}

TEST_F(DeviceQueries, DevicesAreFoundByType) {
  auto* const platform = the_platform();
  const auto type = query(device, CL_DEVICE_TYPE).as<cl_device_type>();
  cl_device_id found = nullptr;
  cl_uint count = 0;
  check(
      clGetDeviceIDs(platform, type & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}, 1, &found, &count));
  EXPECT_EQ(found, device);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &found, &count));
  EXPECT_EQ(count, 1U);
  expect_code(CL_DEVICE_NOT_FOUND,
              clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 1, &found, &count));
  expect_code(CL_INVALID_DEVICE_TYPE, clGetDeviceIDs(platform, 1 << 20, 1, &found, &count));
  expect_code(CL_INVALID_VALUE, clGetDeviceIDs(platform, type, 0, &found, &count));
  expect_code(CL_INVALID_VALUE, clGetDeviceIDs(platform, type, 1, nullptr, nullptr));
}

TEST_F(DeviceQueries, NamesAndVersionsAgree) {
  for (const cl_uint name : Values{CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DRIVER_VERSION}) {
    EXPECT_NE(query(device, name).text(), "") << name;
  }
  EXPECT_EQ(query(device, CL_DEVICE_PLATFORM).as<cl_platform_id>(), the_platform());
  EXPECT_EQ(query(device, CL_DEVICE_PROFILE).text(), "FULL_PROFILE");
  EXPECT_TRUE(query(device, CL_DEVICE_VERSION).text().starts_with("OpenCL 3.0 "));
  EXPECT_EQ(query(device, CL_DEVICE_NUMERIC_VERSION).as<cl_version>() >> 12, 3U << 10);
  EXPECT_TRUE(query(device, CL_DEVICE_OPENCL_C_VERSION).text().starts_with("OpenCL C 1.2 "));
  EXPECT_EQ(query(device, CL_DEVICE_EXTENSIONS).words(),
            query(device, CL_DEVICE_EXTENSIONS_WITH_VERSION).names());
  EXPECT_EQ(query(device, CL_DEVICE_BUILT_IN_KERNELS).words(';'),
            query(device, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION).names());
  // gpx has passed no version of Khronos' suite, so it must name none.
  EXPECT_TRUE(
      query(device, CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED).text().starts_with("v0000-"));

  Values versions;
  for (const auto& entry : query(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS).list<cl_name_version>()) {
    EXPECT_STREQ(entry.name, "OpenCL C");
    versions.push_back(CL_VERSION_MAJOR(entry.version) * 10 + CL_VERSION_MINOR(entry.version));
  }
  std::ranges::sort(versions);
  EXPECT_EQ(versions, (Values{10, 11, 12, 30}));
  expect_code(CL_INVALID_VALUE, query(device, CL_PLATFORM_NAME).status());
}

struct Least {
  cl_uint name;
  cl_ulong value;
};

template <typename T>
void expect_at_least(cl_device_id device, std::initializer_list<Least> limits) {
  for (const auto& [name, value] : limits) {
    EXPECT_GE(query(device, name).template as<T>(), value) << "query 0x" << std::hex << name;
  }
}

TEST_F(DeviceQueries, LimitsAreThoseOfTheFullProfile) {
  expect_at_least<cl_uint>(device, {{CL_DEVICE_VENDOR_ID, 0},
                                    {CL_DEVICE_MAX_COMPUTE_UNITS, 1},
                                    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3},
                                    {CL_DEVICE_MAX_CLOCK_FREQUENCY, 0},
                                    {CL_DEVICE_ADDRESS_BITS, 32},
                                    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 1024},
                                    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 128},
                                    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_NONE},
                                    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 0},
                                    {CL_DEVICE_MAX_CONSTANT_ARGS, 8},
                                    {CL_DEVICE_LOCAL_MEM_TYPE, CL_LOCAL},
                                    {CL_DEVICE_REFERENCE_COUNT, 1},
                                    {CL_DEVICE_AVAILABLE, CL_TRUE},
                                    {CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE},
                                    {CL_DEVICE_LINKER_AVAILABLE, CL_TRUE},
                                    {CL_DEVICE_ENDIAN_LITTLE, CL_TRUE},
                                    {CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0},
                                    {CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0},
                                    {CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0}});
  expect_at_least<std::size_t>(device, {{CL_DEVICE_MAX_WORK_GROUP_SIZE, 1},
                                        {CL_DEVICE_MAX_PARAMETER_SIZE, 1024},
                                        {CL_DEVICE_PROFILING_TIMER_RESOLUTION, 1},
                                        {CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20},
                                        {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 1},
                                        {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, 0},
                                        {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 0}});
  const auto memory = query(device, CL_DEVICE_GLOBAL_MEM_SIZE).as<cl_ulong>();
  expect_at_least<cl_ulong>(
      device, {{CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 0},
               {CL_DEVICE_MAX_MEM_ALLOC_SIZE, std::clamp<cl_ulong>(memory / 4, 32 << 20, 1 << 30)},
               {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 64 << 10},
               {CL_DEVICE_LOCAL_MEM_SIZE, 32 << 10}});
  EXPECT_LE(query(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE).as<cl_ulong>(), memory);
  EXPECT_TRUE(std::has_single_bit(query(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN).as<cl_uint>()));
  EXPECT_EQ(query(device, CL_DEVICE_MAX_WORK_ITEM_SIZES).list<std::size_t>().size(),
            query(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS).as<cl_uint>());
  for (const cl_uint name :
       Values{CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY,
              CL_DEVICE_PREFERRED_INTEROP_USER_SYNC,
              CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS}) {
    EXPECT_LE(query(device, name).as<cl_bool>(), 1U) << name;
  }
}

TEST_F(DeviceQueries, ImageLimitsAreThoseOfTheFullProfile) {
  expect_at_least<cl_uint>(device, {{CL_DEVICE_IMAGE_SUPPORT, CL_TRUE},
                                    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 128},
                                    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 8},
                                    {CL_DEVICE_MAX_SAMPLERS, 16}});
  expect_at_least<std::size_t>(device, {{CL_DEVICE_IMAGE2D_MAX_WIDTH, 16384},
                                        {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 16384},
                                        {CL_DEVICE_IMAGE3D_MAX_WIDTH, 2048},
                                        {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 2048},
                                        {CL_DEVICE_IMAGE3D_MAX_DEPTH, 2048},
                                        {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 65536},
                                        {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 2048}});
  for (const cl_uint name :
       Values{CL_DEVICE_IMAGE_PITCH_ALIGNMENT, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT}) {
    EXPECT_EQ(query(device, name).as<cl_uint>() != 0,
              has_extension(device, "cl_khr_image2d_from_buffer"));
  }
}

TEST_F(DeviceQueries, RequiredCapabilitiesArePresent) {
  constexpr cl_ulong atomics = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  for (const auto& [name, bits] : std::initializer_list<Least>{
           {CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
           {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL},
           {CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_PROFILING_ENABLE},
           {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, atomics},
           {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL}}) {
    EXPECT_EQ(query(device, name).as<cl_bitfield>() & bits, bits) << name;
  }
  for (const auto* name :
       {"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
        "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
        "cl_khr_local_int32_extended_atomics"}) {
    EXPECT_TRUE(has_extension(device, name)) << name;
  }
}

TEST_F(DeviceQueries, EachTypeHasAVectorWidthIfItIsSupported) {
  const auto expect_widths = [&](bool is_supported, const Values& names) {
    for (const cl_uint name : names) {
      EXPECT_EQ(query(device, name).as<cl_uint>() != 0, is_supported) << name;
    }
  };
  expect_widths(true, counting(5, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR));
  expect_widths(true, counting(5, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR));
  const bool doubles = has_extension(device, "cl_khr_fp64");
  expect_widths(doubles,
                {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE});
  EXPECT_EQ(query(device, CL_DEVICE_DOUBLE_FP_CONFIG).as<cl_bitfield>() != 0, doubles);
  const bool halves = has_extension(device, "cl_khr_fp16");
  expect_widths(halves,
                {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF});
  if (halves) {
    EXPECT_NE(query(device, CL_DEVICE_HALF_FP_CONFIG).as<cl_bitfield>(), 0U);
  }
}

TEST_F(DeviceQueries, FeaturesOfOpenClCAgreeWithTheOtherQueries) {
  const auto features = query(device, CL_DEVICE_OPENCL_C_FEATURES).names();
  const auto is_set = [&](cl_uint name) { return query(device, name).as<cl_uint>() != 0; };
  const auto atomics = query(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES).as<cl_bitfield>();
  for (const auto& [feature, is_supported] : std::initializer_list<std::pair<std::string, bool>>{
           {"int64", true},
           {"fp64", has_extension(device, "cl_khr_fp64")},
           {"3d_image_writes", has_extension(device, "cl_khr_3d_image_writes")},
           {"images", is_set(CL_DEVICE_IMAGE_SUPPORT)},
           {"read_write_images", is_set(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)},
           {"subgroups", is_set(CL_DEVICE_MAX_NUM_SUB_GROUPS)},
           {"generic_address_space", is_set(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)},
           {"work_group_collective_functions",
            is_set(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)},
           {"program_scope_global_variables",
            query(device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE).as<std::size_t>() != 0},
           {"atomic_order_acq_rel", (atomics & CL_DEVICE_ATOMIC_ORDER_ACQ_REL) != 0},
           {"atomic_order_seq_cst", (atomics & CL_DEVICE_ATOMIC_ORDER_SEQ_CST) != 0},
           {"atomic_scope_device", (atomics & CL_DEVICE_ATOMIC_SCOPE_DEVICE) != 0},
           {"atomic_scope_all_devices", (atomics & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES) != 0},
           {"pipes", false},
           {"device_enqueue", false}}) {
    EXPECT_EQ(features.contains("__opencl_c_" + feature), is_supported) << feature;
  }
  EXPECT_TRUE(!has_extension(device, "cl_khr_subgroups") || is_set(CL_DEVICE_MAX_NUM_SUB_GROUPS));
}

TEST_F(DeviceQueries, AVendorsQueriesAnswerIfItsExtensionIsListed) {
  const auto vendor = query(device, CL_DEVICE_VENDOR_ID).as<cl_uint>();
  const bool nvidia = has_extension(device, "cl_nv_device_attribute_query");
  const bool amd = has_extension(device, "cl_amd_device_attribute_query");
  EXPECT_EQ(nvidia, vendor == 0x10de);
  EXPECT_EQ(amd, vendor == 0x1002);
  if (nvidia) {
    constexpr cl_uint pci_bus = 0x4008;
    constexpr cl_uint pci_slot = 0x4009;
    expect_at_least<cl_uint>(device, {{CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 3},
                                      {CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 0},
                                      {CL_DEVICE_REGISTERS_PER_BLOCK_NV, 1},
                                      {CL_DEVICE_WARP_SIZE_NV, 32},
                                      {CL_DEVICE_GPU_OVERLAP_NV, 0},
                                      {CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, 0},
                                      {CL_DEVICE_INTEGRATED_MEMORY_NV, 0},
                                      {pci_bus, 0},
                                      {pci_slot, 0}});
  }
  if (amd) {
    expect_at_least<cl_uint>(device, {{CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, 1},
                                      {CL_DEVICE_SIMD_WIDTH_AMD, 16},
                                      {CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, 1},
                                      {CL_DEVICE_WAVEFRONT_WIDTH_AMD, 32},
                                      {CL_DEVICE_GFXIP_MAJOR_AMD, 9},
                                      {CL_DEVICE_GFXIP_MINOR_AMD, 0},
                                      {CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD, 32 << 10}});
    EXPECT_EQ(query(device, CL_DEVICE_TOPOLOGY_AMD).bytes().size(), 24U);
    expect_code(CL_SUCCESS, query(device, CL_DEVICE_BOARD_NAME_AMD).status());
    expect_code(CL_SUCCESS, query(device, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD).status());
  }
}

TEST_F(DeviceQueries, ARootDeviceIsNotCounted) {
  check(clRetainDevice(device));
  check(clReleaseDevice(device));
  check(clReleaseDevice(device));
  EXPECT_EQ(query(device, CL_DEVICE_REFERENCE_COUNT).as<cl_uint>(), 1U);
  expect_null(query(device, CL_DEVICE_PARENT_DEVICE).as<cl_device_id>());
}

}  // namespace
}  // namespace gpx::test
