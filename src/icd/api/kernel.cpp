#include "src/icd/objects/kernel.hpp"

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

cl_kernel create_kernel(cl_program handle, const char* name) {
  const auto program = find<Program>(handle);
  require(name != nullptr, CL_INVALID_VALUE, "the kernel's name is null");
  return hand_out(make<Kernel>(program, name));
}

void create_all_kernels(cl_program handle, cl_uint capacity, cl_kernel* list, cl_uint* count) {
  const auto program = find<Program>(handle);
  const auto names = program->kernel_names();
  if (list != nullptr) {
    require(capacity >= names.size(), CL_INVALID_VALUE, "the kernels do not fit in the list");
    std::vector<std::shared_ptr<Kernel>> kernels(names.size());
    std::ranges::transform(names, kernels.begin(),
                           [&](const std::string& name) { return make<Kernel>(program, name); });
    std::ranges::transform(kernels, list, hand_out<Kernel>);
  }
  if (count != nullptr) {
    *count = static_cast<cl_uint>(names.size());
  }
}

cl_kernel clone_kernel(cl_kernel kernel) {
  return hand_out(find<Kernel>(kernel)->clone());
}

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  find<Kernel>(kernel)->set_argument(index, size, value);
}

Answer query_kernel(cl_kernel handle, cl_kernel_info name) {
  const auto kernel = find<Kernel>(handle);
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
      return kernel->info().name;
    case CL_KERNEL_NUM_ARGS:
      return static_cast<cl_uint>(kernel->info().parameters.size());
    case CL_KERNEL_REFERENCE_COUNT:
      return kernel->references();
    case CL_KERNEL_CONTEXT:
      return kernel->program().context().handle();
    case CL_KERNEL_PROGRAM:
      return kernel->program().handle();
    case CL_KERNEL_ATTRIBUTES:
      return kernel->info().attributes;
    default:
      refuse_query(name);
  }
}

/// The values of the qualifiers that `parameter` has, or `none`.
template <class T>
T qualifiers_among(const Parameter& parameter, T none,
                   std::initializer_list<std::pair<const char*, T>> values) {
  T found = 0;
  for (const auto& [qualifier, value] : values) {
    found |= has_qualifier(parameter, qualifier) ? value : 0;
  }
  return found != 0 ? found : none;
}

Answer query_parameter(cl_kernel handle, cl_uint index, cl_kernel_arg_info name) {
  const auto kernel = find<Kernel>(handle);
  const auto& parameter = kernel->parameter(index);
  require(kernel->program().tells_arguments() && !parameter.type_name.empty(),
          CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the program was not built with -cl-kernel-arg-info");
  switch (name) {
    case CL_KERNEL_ARG_NAME:
      return parameter.name;
    case CL_KERNEL_ARG_TYPE_NAME:
      return parameter.type_name;
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return qualifiers_among<cl_uint>(parameter, CL_KERNEL_ARG_ADDRESS_PRIVATE,
                                       {{"global", CL_KERNEL_ARG_ADDRESS_GLOBAL},
                                        {"constant", CL_KERNEL_ARG_ADDRESS_CONSTANT},
                                        {"local", CL_KERNEL_ARG_ADDRESS_LOCAL}});
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return qualifiers_among<cl_uint>(parameter, CL_KERNEL_ARG_ACCESS_NONE,
                                       {{"read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY},
                                        {"write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
                                        {"read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE}});
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return qualifiers_among<cl_bitfield>(parameter, CL_KERNEL_ARG_TYPE_NONE,
                                           {{"const", CL_KERNEL_ARG_TYPE_CONST},
                                            {"restrict", CL_KERNEL_ARG_TYPE_RESTRICT},
                                            {"volatile", CL_KERNEL_ARG_TYPE_VOLATILE}});
    default:
      refuse_query(name);
  }
}

/// A kernel as it is built for one device.
struct KernelOnDevice {
  KernelOnDevice(cl_kernel handle, cl_device_id device_handle) : kernel{find<Kernel>(handle)} {
    const auto& program = kernel->program();
    const bool is_implied = device_handle == nullptr && program.places().size() == 1;
    place = is_implied ? program.places().front() : program.place_of(device_handle);
    require(static_cast<bool>(kernel->on(place)), CL_INVALID_DEVICE,
            "the kernel is not built for the device");
    device = program.context().devices()[place];
  }

  [[nodiscard]] const KernelInfo& info() const { return kernel->on(place).info(); }
  /// All 0 if the kernel requires none.
  [[nodiscard]] Extent required_group() const {
    const auto& size = info().required_group_size;
    return {size[0], size[1], size[2]};
  }
  [[nodiscard]] std::size_t required_items() const {
    const auto [x, y, z] = required_group();
    return x * y * z;
  }
  [[nodiscard]] std::size_t group_limit() const {
    return std::min(info().max_group_size,
                    std::max(device->advised_group_limit(), required_items()));
  }

  std::shared_ptr<Kernel> kernel;
  Place place = 0;
  std::shared_ptr<Device> device;
};

Answer query_work_group(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name) {
  const KernelOnDevice built{kernel, device};
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return built.group_limit();
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return built.required_group();
    case CL_KERNEL_LOCAL_MEM_SIZE:
      return cl_ulong{built.kernel->local_bytes(built.place)};
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return built.info().preferred_group_multiple;
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return cl_ulong{built.info().private_bytes};
    default:
      refuse_query(name);
  }
}

/// The work-items of the group size that a query is given.
std::size_t items_in(std::size_t input_bytes, const void* input) {
  require(input != nullptr && input_bytes % sizeof(std::size_t) == 0 && input_bytes != 0 &&
              input_bytes <= sizeof(Extent),
          CL_INVALID_VALUE, "the input is not one to three sizes");
  Extent size{1, 1, 1};
  std::copy_n(static_cast<const std::size_t*>(input), input_bytes / sizeof(std::size_t),
              size.begin());
  return size[0] * size[1] * size[2];
}

/// One answer has as many sizes as there is room for.
void query_sub_groups(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                      std::size_t input_bytes, const void* input, std::size_t capacity, void* value,
                      std::size_t* size) {
  const KernelOnDevice built{kernel, device};
  require(built.device->has_extension("cl_khr_subgroups"), CL_INVALID_OPERATION,
          "the device has no sub-groups");
  const auto width = built.device->info().subgroup_size;
  const auto answer = [&]() -> Answer {
    switch (name) {
      case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return std::min(width, items_in(input_bytes, input));
      case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return (items_in(input_bytes, input) + width - 1) / width;
      case CL_KERNEL_MAX_NUM_SUB_GROUPS:
        return (built.group_limit() + width - 1) / width;
      case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
        return std::size_t{0};
      case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
        const auto count = items_in(input_bytes, input);
        const bool fits = count != 0 && count <= built.group_limit() / width;
        std::vector<std::size_t> group(std::clamp<std::size_t>(capacity / sizeof(count), 1, 3),
                                       fits ? 1 : 0);
        group[0] *= count * width;
        return group;
      }
      default:
        refuse_query(name);
    }
  };
  answer().give(capacity, value, size);
}

}  // namespace

void serve_kernels(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateKernel, create_kernel);
  GPX_SERVE(clCreateKernelsInProgram, create_all_kernels);
  GPX_SERVE(clCloneKernel, clone_kernel);
  GPX_SERVE(clRetainKernel, retain<Kernel>);
  GPX_SERVE(clReleaseKernel, release<Kernel>);
  GPX_SERVE(clSetKernelArg, set_argument);
  GPX_SERVE(clGetKernelInfo, query_kernel);
  GPX_SERVE(clGetKernelArgInfo, query_parameter);
  GPX_SERVE(clGetKernelWorkGroupInfo, query_work_group);
  GPX_SERVE(clGetKernelSubGroupInfo, query_sub_groups);
  table.clGetKernelSubGroupInfoKHR = table.clGetKernelSubGroupInfo;
}

}  // namespace gpx::icd
