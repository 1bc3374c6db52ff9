#include "backends/opencl/kernel.hpp"

#include <algorithm>
#include <cstring>

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/quirks.hpp"

namespace gpx::opencl {
namespace {

/// NVIDIA's driver answers 256 for every kernel, yet runs whatever the registers allow.
std::size_t nvidia_group_limit(const DeviceInfo& device, const KernelInfo& kernel) {
  constexpr std::size_t registers_per_group = 65536;
  constexpr std::size_t allocation_unit = 8;
  constexpr std::size_t four_warps = 128;
  const auto units = (kernel.registers.value_or(1) + allocation_unit - 1) / allocation_unit;
  const auto limit = registers_per_group / (std::max<std::size_t>(units, 1) * allocation_unit);
  return std::min(device.max_group_size, limit / four_warps * four_warps);
}

}  // namespace

Kernel::Kernel(const Context& context, cl_program program,
               const backend::KernelDescription& description)
    : context_{&context},
      description_{&description},
      kernel_{create("clCreateKernel", clCreateKernel, program, description.symbol.c_str())} {}

void Kernel::query(KernelInfo& info) {
  const auto ask = [&]<class T>(T& answer, cl_kernel_work_group_info key) {
    answer = opencl::query<T>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, handle(),
                              context_->device(), key);
  };
  ask(info.max_group_size, CL_KERNEL_WORK_GROUP_SIZE);
  ask(info.private_bytes, CL_KERNEL_PRIVATE_MEM_SIZE);
  ask(info.local_bytes, CL_KERNEL_LOCAL_MEM_SIZE);
  ask(info.preferred_group_multiple, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  backend::Extent required{};
  ask(required, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (required[0] != 0) {
    info.required_group_size = {required[0], required[1], required[2]};
  }
  if (is_nvidias_driver(context_->info())) {
    info.max_group_size = nvidia_group_limit(context_->info(), info);
  }
}

void Kernel::check_image(std::size_t index, const backend::Argument& argument) const {
  const bool is_emulated = argument.kind != ParameterKind::image;
  if (description_->info.parameters[index].kind == ParameterKind::image &&
      is_emulated != description_->emulates_images) {
    throw Unsupported{"cannot launch " + description_->info.name +
                      (is_emulated ? ": it was built for image hardware, but the image is emulated"
                                   : ": it was built for emulated images, but the image is not")};
  }
  if (const auto& type = description_->info.parameters[index].type_name;
      !is_emulated && !type.starts_with("image") && misreads_image_typedefs(context_->info())) {
    throw Unsupported{"cannot launch " + description_->info.name +
                      ": PoCL misreads an image behind the typedef " + type +
                      "; spell its type out, or emulate images"};
  }
}

void* Kernel::raw() {
  const std::scoped_lock lock{mutex_};
  is_exposed_ = true;
  return handle();
}

std::optional<Kernel::Setting> Kernel::setting_of(const backend::Argument& argument) {
  if (argument.kind == ParameterKind::buffer && argument.object != nullptr) {
    return Setting{0, static_cast<const Buffer*>(argument.object)->serial()};
  }
  if (argument.kind != ParameterKind::value || argument.size > sizeof(std::uint64_t)) {
    return std::nullopt;
  }
  Setting setting{argument.size, 0};
  std::memcpy(&setting.second, argument.value, argument.size);
  return setting;
}

void Kernel::set(cl_uint index, const backend::Argument& argument) {
  const auto set_bytes = [&](std::size_t size, const void* value) {
    check(clSetKernelArg(handle(), index, size, value), "clSetKernelArg");
  };
  const auto set_handle = [&](void* object) {
    set_bytes(sizeof(object), static_cast<const void*>(&object));
  };
  if (argument.kind == ParameterKind::buffer || argument.kind == ParameterKind::image) {
    check_image(index, argument);
    set_handle(argument.object != nullptr ? argument.object->raw() : nullptr);
  } else if (argument.kind == ParameterKind::sampler && description_->emulates_images) {
    set_bytes(sizeof(argument.sampler_bits), &argument.sampler_bits);
  } else if (argument.kind == ParameterKind::sampler) {
    set_handle(context_->sampler(argument.sampler_bits));
  } else {
    set_bytes(argument.size, argument.value);
  }
}

std::unique_lock<std::mutex> Kernel::bind(std::span<const backend::Argument> arguments) {
  std::unique_lock lock{mutex_};
  settings_.resize(arguments.size());
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    const auto setting = setting_of(arguments[index]);
    if (!setting || setting != settings_[index] || is_exposed_) {
      // After a failure, the runtime may hold either value.
      settings_[index].reset();
      set(index, arguments[index]);
      settings_[index] = setting;
    }
  }
  return lock;
}

}  // namespace gpx::opencl
