#include "src/base/text.hpp"
#include "src/icd/api/device_queries.hpp"

namespace gpx::icd {
namespace {

/// `property` is the query's name, under which the OpenCL backend has its runtime's answer.
cl_device_fp_config floating_point_config(const Device& device, std::string_view property,
                                          cl_device_fp_config on_hip) {
  const auto& properties = device.info().properties;
  const auto own = std::ranges::find(properties, property, &DeviceProperty::name);
  if (own == properties.end()) {
    return on_hip;
  }
  // From the lowest bit up.
  constexpr std::array names{"CL_FP_DENORM",           "CL_FP_INF_NAN",
                             "CL_FP_ROUND_TO_NEAREST", "CL_FP_ROUND_TO_ZERO",
                             "CL_FP_ROUND_TO_INF",     "CL_FP_FMA",
                             "CL_FP_SOFT_FLOAT",       "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"};
  cl_device_fp_config config = 0;
  for (const auto& name : std::get<std::vector<std::string>>(own->value)) {
    config |= cl_device_fp_config{1} << (std::ranges::find(names, name) - names.begin());
  }
  return config;
}

/// The bits of those `features` that the device has.
cl_bitfield bits_for(const Device& device,
                     std::initializer_list<std::pair<const char*, cl_bitfield>> features) {
  cl_bitfield bits = 0;
  for (const auto& [feature, bit] : features) {
    bits |= device.has_feature(feature) ? bit : 0;
  }
  return bits;
}

cl_device_atomic_capabilities atomic_capabilities(const Device& device) {
  return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
         bits_for(device,
                  {{"__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
                   {"__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
                   {"__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE},
                   {"__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES}});
}

std::vector<cl_name_version> language_versions(const Device& device) {
  std::vector<cl_name_version> versions{{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                        {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                        {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"}};
  // A runtime before OpenCL 3.0 lists no features.
  if (!device.features().empty()) {
    versions.push_back({CL_MAKE_VERSION(3, 0, 0), "OpenCL C"});
  }
  return versions;
}

MaybeAnswer query_language(const Device& device, cl_device_info name) {
  constexpr cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                       CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;
  const auto& info = device.info();
  switch (name) {
    case CL_DEVICE_OPENCL_C_VERSION:
      return "OpenCL C 1.2 ";
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
      return language_versions(device);
    case CL_DEVICE_OPENCL_C_FEATURES:
      return with_version(device.features(), CL_MAKE_VERSION(3, 0, 0));
    case CL_DEVICE_SINGLE_FP_CONFIG:
      return floating_point_config(device, "CL_DEVICE_SINGLE_FP_CONFIG",
                                   ieee | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_DOUBLE_FP_CONFIG:
      return floating_point_config(device, "CL_DEVICE_DOUBLE_FP_CONFIG",
                                   info.has_double ? ieee : 0);
    case CL_DEVICE_HALF_FP_CONFIG:
      return floating_point_config(device, "CL_DEVICE_HALF_FP_CONFIG",
                                   device.has_extension("cl_khr_fp16") ? ieee : 0);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
      return atomic_capabilities(device);
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return atomic_capabilities(device) | CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
      return device.has_feature("__opencl_c_generic_address_space");
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return device.has_feature("__opencl_c_work_group_collective_functions");
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
      return device.has_feature("__opencl_c_read_write_images") ? 64U : 0U;
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return std::size_t{
          device.has_feature("__opencl_c_program_scope_global_variables") ? 64U << 10U : 0U};
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return static_cast<cl_uint>(device.has_extension("cl_khr_subgroups")
                                      ? device.advised_group_limit() / info.subgroup_size
                                      : 0);
    default:
      return std::nullopt;
  }
}

MaybeAnswer query_absent_feature(cl_device_info name) {
  switch (name) {
    case CL_DEVICE_BUILT_IN_KERNELS:
    case CL_DEVICE_IL_VERSION:
      return "";
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION:
    case CL_DEVICE_PARTITION_TYPE:
      return std::vector<char>{};
    case CL_DEVICE_PARTITION_PROPERTIES:
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
    case CL_DEVICE_SVM_CAPABILITIES:
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
      return cl_bitfield{0};
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      return cl_uint{0};
    default:
      return std::nullopt;
  }
}

}  // namespace

MaybeAnswer query_feature(Device& device, cl_device_info name) {
  switch (name) {
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC:
      return true;
    case CL_DEVICE_EXTENSIONS:
      return base::join(device.extensions(), " ");
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return with_version(device.extensions(), CL_MAKE_VERSION(1, 0, 0));
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return cl_device_exec_capabilities{CL_EXEC_KERNEL};
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
      return cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE};
    default: {
      const auto answer = query_language(device, name);
      return answer ? answer : query_absent_feature(name);
    }
  }
}

}  // namespace gpx::icd
