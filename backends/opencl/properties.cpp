#include "backends/opencl/properties.hpp"

#include <array>
#include <cstring>
#include <span>

#include "src/base/text.hpp"

namespace gpx::opencl {
namespace {

enum class Form { text, number, boolean, sizes, floating_point };

struct Query {
  Form form;
  const char* name;
  cl_uint key;
};

#define QUERY(form, key) {Form::form, #key, key}

constexpr auto platform_queries = std::to_array<Query>({
    QUERY(text, CL_PLATFORM_NAME),
    QUERY(text, CL_PLATFORM_VENDOR),
    QUERY(text, CL_PLATFORM_VERSION),
    QUERY(text, CL_PLATFORM_PROFILE),
});

constexpr auto device_queries = std::to_array<Query>({
    QUERY(text, CL_DEVICE_NAME),
    QUERY(text, CL_DEVICE_VENDOR),
    QUERY(text, CL_DEVICE_VERSION),
    QUERY(text, CL_DEVICE_OPENCL_C_VERSION),
    QUERY(text, CL_DEVICE_PROFILE),
    QUERY(text, CL_DRIVER_VERSION),
    QUERY(boolean, CL_DEVICE_AVAILABLE),
    QUERY(boolean, CL_DEVICE_COMPILER_AVAILABLE),
    QUERY(boolean, CL_DEVICE_ENDIAN_LITTLE),
    QUERY(boolean, CL_DEVICE_ERROR_CORRECTION_SUPPORT),
    QUERY(boolean, CL_DEVICE_HOST_UNIFIED_MEMORY),
    QUERY(number, CL_DEVICE_VENDOR_ID),
    QUERY(number, CL_DEVICE_ADDRESS_BITS),
    QUERY(number, CL_DEVICE_MAX_COMPUTE_UNITS),
    QUERY(number, CL_DEVICE_MAX_CLOCK_FREQUENCY),
    QUERY(number, CL_DEVICE_MAX_WORK_GROUP_SIZE),
    QUERY(sizes, CL_DEVICE_MAX_WORK_ITEM_SIZES),
    QUERY(number, CL_DEVICE_GLOBAL_MEM_SIZE),
    QUERY(number, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
    QUERY(number, CL_DEVICE_MEM_BASE_ADDR_ALIGN),
    QUERY(number, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
    QUERY(number, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE),
    QUERY(number, CL_DEVICE_LOCAL_MEM_SIZE),
    QUERY(number, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
    QUERY(number, CL_DEVICE_MAX_CONSTANT_ARGS),
    QUERY(number, CL_DEVICE_MAX_PARAMETER_SIZE),
    QUERY(number, CL_DEVICE_PRINTF_BUFFER_SIZE),
    QUERY(boolean, CL_DEVICE_IMAGE_SUPPORT),
    QUERY(number, CL_DEVICE_IMAGE2D_MAX_WIDTH),
    QUERY(number, CL_DEVICE_IMAGE2D_MAX_HEIGHT),
    QUERY(number, CL_DEVICE_IMAGE3D_MAX_WIDTH),
    QUERY(number, CL_DEVICE_IMAGE3D_MAX_HEIGHT),
    QUERY(number, CL_DEVICE_IMAGE3D_MAX_DEPTH),
    QUERY(number, CL_DEVICE_MAX_READ_IMAGE_ARGS),
    QUERY(number, CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
    QUERY(number, CL_DEVICE_MAX_SAMPLERS),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT),
    QUERY(number, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
    QUERY(number, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE),
    QUERY(floating_point, CL_DEVICE_HALF_FP_CONFIG),
    QUERY(floating_point, CL_DEVICE_SINGLE_FP_CONFIG),
    QUERY(floating_point, CL_DEVICE_DOUBLE_FP_CONFIG),
    QUERY(number, CL_DEVICE_PROFILING_TIMER_RESOLUTION),
});

constexpr auto nvidia_queries = std::to_array<Query>({
    QUERY(number, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
    QUERY(number, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV),
    QUERY(number, CL_DEVICE_REGISTERS_PER_BLOCK_NV),
    QUERY(number, CL_DEVICE_WARP_SIZE_NV),
    QUERY(boolean, CL_DEVICE_GPU_OVERLAP_NV),
    QUERY(boolean, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV),
    QUERY(boolean, CL_DEVICE_INTEGRATED_MEMORY_NV),
});

#undef QUERY

// By number, since Khronos' headers lack some.
constexpr auto amd_queries = std::to_array<Query>({
    {Form::number, "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD", 0x4030},
    {Form::number, "CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD", 0x4031},
    {Form::number, "CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD", 0x4033},
    {Form::number, "CL_DEVICE_PCIE_ID_AMD", 0x4034},
    {Form::number, "CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", 0x4036},
    {Form::text, "CL_DEVICE_BOARD_NAME_AMD", 0x4038},
    {Form::sizes, "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", 0x4039},
    {Form::number, "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", 0x4040},
    {Form::number, "CL_DEVICE_SIMD_WIDTH_AMD", 0x4041},
    {Form::number, "CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD", 0x4042},
    {Form::number, "CL_DEVICE_WAVEFRONT_WIDTH_AMD", 0x4043},
    {Form::number, "CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD", 0x4044},
    {Form::number, "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD", 0x4045},
    {Form::number, "CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD", 0x4046},
    {Form::number, "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", 0x4047},
    {Form::number, "CL_DEVICE_LOCAL_MEM_BANKS_AMD", 0x4048},
    {Form::boolean, "CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD", 0x4049},
    {Form::number, "CL_DEVICE_GFXIP_MAJOR_AMD", 0x404A},
    {Form::number, "CL_DEVICE_GFXIP_MINOR_AMD", 0x404B},
    {Form::number, "CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD", 0x404C},
    {Form::number, "CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD", 0x404D},
    {Form::number, "CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD", 0x404E},
});

std::vector<std::string> floating_point_names(std::uint64_t bits) {
  // From the lowest bit up.
  constexpr std::array names{"CL_FP_DENORM",           "CL_FP_INF_NAN",
                             "CL_FP_ROUND_TO_NEAREST", "CL_FP_ROUND_TO_ZERO",
                             "CL_FP_ROUND_TO_INF",     "CL_FP_FMA",
                             "CL_FP_SOFT_FLOAT",       "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"};
  std::vector<std::string> present;
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if ((bits >> bit) % 2 != 0) {
      present.emplace_back(names.at(bit));
    }
  }
  return present;
}

DeviceProperty::Value decode(Form form, const std::vector<char>& answer) {
  // A 32-bit answer fills the low half of the first number.
  std::vector<std::uint64_t> numbers((answer.size() + 7) / 8);
  std::memcpy(numbers.data(), answer.data(), answer.size());
  switch (form) {
    case Form::text:
      return std::string{base::trim({answer.data(), strnlen(answer.data(), answer.size())})};
    case Form::boolean:
      return numbers.front() != 0;
    case Form::sizes:
      return numbers;
    case Form::floating_point:
      return floating_point_names(numbers.front());
    default:
      return numbers.front();
  }
}

template <class Function, class Object>
void ask_all(std::vector<DeviceProperty>& properties, std::span<const Query> queries,
             Function function, Object object) {
  for (const auto& [form, name, key] : queries) {
    if (const auto answer = query_list<char>(function, object, key); !answer.empty()) {
      properties.push_back({name, decode(form, answer)});
    }
  }
}

}  // namespace

std::vector<DeviceProperty> list_properties(cl_platform_id platform, cl_device_id device) {
  std::vector<DeviceProperty> properties;
  ask_all(properties, platform_queries, clGetPlatformInfo, platform);
  ask_all(properties, device_queries, clGetDeviceInfo, device);
  const auto extensions = query_text(clGetDeviceInfo, device, cl_device_info{CL_DEVICE_EXTENSIONS});
  if (extensions.find("cl_amd_device_attribute_query") != std::string::npos) {
    ask_all(properties, amd_queries, clGetDeviceInfo, device);
  }
  if (extensions.find("cl_nv_device_attribute_query") != std::string::npos) {
    ask_all(properties, nvidia_queries, clGetDeviceInfo, device);
  }
  return properties;
}

}  // namespace gpx::opencl
