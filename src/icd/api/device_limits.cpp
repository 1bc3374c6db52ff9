#include "src/icd/api/device_queries.hpp"

namespace gpx::icd {
namespace {

/// A number that the OpenCL backend passes on from its runtime. HIP may have it under another name,
/// and otherwise has `on_hip`.
struct Limit {
  cl_device_info query;
  std::string_view name;
  std::size_t bytes;
  std::uint64_t on_hip;
  std::string_view hip_name{};
};

#define LIMIT(query, type, ...) {query, #query, sizeof(type), __VA_ARGS__}
constexpr auto limits = std::to_array<Limit>({
    LIMIT(CL_DEVICE_ADDRESS_BITS, cl_uint, 64),
    LIMIT(CL_DEVICE_ENDIAN_LITTLE, cl_bool, CL_TRUE),
    LIMIT(CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool, 0, "hipDeviceAttributeEccEnabled"),
    LIMIT(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong, 0, "hipDeviceAttributeL2CacheSize"),
    LIMIT(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 8),
    LIMIT(CL_DEVICE_MAX_PARAMETER_SIZE, std::size_t, 1024),
    LIMIT(CL_DEVICE_PRINTF_BUFFER_SIZE, std::size_t, 1 << 20),
    LIMIT(CL_DEVICE_PROFILING_TIMER_RESOLUTION, std::size_t, 1000),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, cl_uint, 1),
    LIMIT(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint, 1),
    LIMIT(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint, 1),
});
#undef LIMIT

MaybeAnswer query_image_limit(const Device& device, cl_device_info name) {
  switch (name) {
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
      return device.image_limits().width;
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
      return device.image_limits().height;
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
      return device.image_limits().volume[0];
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
      return device.image_limits().volume[1];
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
      return device.image_limits().volume[2];
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
      return device.image_limits().buffer_width;
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
      return device.image_limits().layers;
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
      return cl_uint{128};
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
      return cl_uint{64};
    case CL_DEVICE_MAX_SAMPLERS:
      return cl_uint{16};
    default:
      return std::nullopt;
  }
}

MaybeAnswer query_memory_limit(const Device& device, cl_device_info name) {
  const auto& info = device.info();
  switch (name) {
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return cl_ulong{info.global_memory};
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return cl_ulong{info.max_buffer_size};
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
      // On HIP, such an argument is global memory.
      return cl_ulong{device.number({"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"},
                                    std::min<std::size_t>(info.max_buffer_size, INT32_MAX))};
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return cl_ulong{info.local_memory};
    case CL_DEVICE_LOCAL_MEM_TYPE:
      return info.type == DeviceType::gpu ? cl_uint{CL_LOCAL} : cl_uint{CL_GLOBAL};
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE:
      return cl_device_mem_cache_type{CL_READ_WRITE_CACHE};
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE:
      return static_cast<cl_uint>(device.number({"CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE"},
                                                info.vendor == Vendor::amd ? 64 : 128));
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
      return static_cast<cl_uint>(info.buffer_alignment * 8);
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE:
      return cl_uint{sizeof(cl_long16)};
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return false;  // Every map is a copy.
    default:
      return query_image_limit(device, name);
  }
}

}  // namespace

MaybeAnswer query_limit(Device& device, cl_device_info name) {
  if (const auto* limit = std::ranges::find(limits, name, &Limit::query); limit != limits.end()) {
    const auto value = device.number({limit->name, limit->hip_name}, limit->on_hip);
    return limit->bytes == sizeof(value) ? Answer{value} : Answer{static_cast<cl_uint>(value)};
  }
  const auto& info = device.info();
  switch (name) {
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return static_cast<cl_uint>(info.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return static_cast<cl_uint>(info.clock_mhz);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
      return cl_uint{3};
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return info.max_group_extent;
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return device.advised_group_limit();
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return info.subgroup_size;
    default:
      return query_memory_limit(device, name);
  }
}

}  // namespace gpx::icd
