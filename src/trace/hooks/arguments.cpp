#include "src/trace/hooks/arguments.hpp"

#include <cstring>
#include <map>
#include <memory>
#include <mutex>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"

namespace gpx::trace {
namespace {

constexpr const char* argument_is_unknown = "an argument is not known";

/// Nothing is removed on a release. A handle that is used again is entered again.
struct KnownObjects {
  std::mutex mutex;
  std::map<const void*, Argument::Kind> kinds;
  std::map<cl_kernel, std::map<cl_uint, Argument>> arguments;
};

template <class Change>
void change_known(const Change& change) noexcept {
  quietly(argument_is_unknown, [&] {
    auto& known = lasting<KnownObjects>();
    const std::scoped_lock lock{known.mutex};
    change(known);
  });
}

std::string sampler_text(cl_sampler sampler) {
  const auto mode = [&](cl_sampler_info name) {
    return query<cl_uint>(runtime().clGetSamplerInfo, sampler, name);
  };
  constexpr std::array addressing{"none", "edge", "clamp", "repeat", "mirror"};
  return std::string{mode(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? "linear," : "nearest,"} +
         addressing.at(mode(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) +
         (mode(CL_SAMPLER_NORMALIZED_COORDS) != 0 ? ",normalized" : "");
}

Argument describe_argument(const KnownObjects& known, std::size_t size, const void* given) {
  using enum Argument::Kind;
  if (given == nullptr) {
    // A buffer may be left out this way too, which only the parameter tells.
    return {.kind = local_memory, .bytes = size};
  }
  void* handle = nullptr;
  if (size == sizeof(handle)) {
    std::memcpy(static_cast<void*>(&handle), given, size);
  }
  const auto found = known.kinds.find(handle);
  if (handle == nullptr || found == known.kinds.end()) {
    return {value, size, {static_cast<const char*>(given), size}};
  }
  if (found->second == sampler) {
    return {.kind = sampler, .text = sampler_text(static_cast<cl_sampler>(handle))};
  }
  return {.kind = memory, .memory = MemoryObject{static_cast<cl_mem>(handle)}};
}

/// What a kernel reads before anything has written it is then the same in every run.
void clear(cl_context context, const MemoryObject& memory) {
  auto* const device =
      query<cl_device_id>(runtime().clGetContextInfo, context, cl_context_info{CL_CONTEXT_DEVICES});
  cl_int status = CL_SUCCESS;
  const std::shared_ptr<_cl_command_queue> queue{
      runtime().clCreateCommandQueue(context, device, 0, &status), runtime().clReleaseCommandQueue};
  check(status, "clCreateCommandQueue");
  if (memory.is_image()) {
    memory.write(queue.get(), std::string(memory.bytes(), '\0'));
    return;
  }
  const char zero = 0;
  // A program that allocates until that fails must meet the failure itself.
  runtime().clEnqueueFillBuffer(queue.get(), memory.handle(), &zero, 1, 0, memory.bytes(), 0,
                                nullptr, nullptr);
  runtime().clFinish(queue.get());
}

/// The hooks must be able to read and write every argument.
cl_mem_flags without_host_limits(cl_mem_flags flags) {
  return flags &
         ~cl_mem_flags{CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY};
}

template <class Owner>
cl_mem note_memory(Owner owner, cl_mem_flags flags, cl_mem handle) noexcept {
  if (handle == nullptr) {
    return nullptr;
  }
  change_known([&](KnownObjects& known) { known.kinds[handle] = Argument::Kind::memory; });
  if constexpr (std::is_same_v<Owner, cl_context>) {
    quietly("new memory was not cleared", [&] {
      if (const MemoryObject memory{handle};
          (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) == 0 && memory.owner() == handle) {
        clear(owner, memory);
      }
    });
  }
  return handle;
}

void track_objects(cl_icd_dispatch& table) {
  const auto memory = [](const char*, auto next, auto owner, cl_mem_flags flags, auto... rest) {
    return note_memory(owner, flags, next(owner, without_host_limits(flags), rest...));
  };
  const auto memory_with_properties = [](const char*, auto next, cl_context context,
                                         auto properties, cl_mem_flags flags, auto... rest) {
    return note_memory(context, flags,
                       next(context, properties, without_host_limits(flags), rest...));
  };
  GPX_HOOK(clCreateBuffer, memory);
  GPX_HOOK(clCreateSubBuffer, memory);
  GPX_HOOK(clCreateImage, memory);
  GPX_HOOK(clCreateImage2D, memory);
  GPX_HOOK(clCreateImage3D, memory);
  GPX_HOOK(clCreateBufferWithProperties, memory_with_properties);
  GPX_HOOK(clCreateImageWithProperties, memory_with_properties);

  const auto sampler = [](const char*, auto next, auto... parameters) {
    auto* const handle = next(parameters...);
    change_known([&](KnownObjects& known) { known.kinds[handle] = Argument::Kind::sampler; });
    return handle;
  };
  GPX_HOOK(clCreateSampler, sampler);
  GPX_HOOK(clCreateSamplerWithProperties, sampler);
}

}  // namespace

std::vector<Argument> arguments_of(cl_kernel kernel) {
  std::vector<Argument> arguments(
      query<cl_uint>(runtime().clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_NUM_ARGS}));
  auto& known = lasting<KnownObjects>();
  const std::scoped_lock lock{known.mutex};
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    arguments[index] = known.arguments[kernel][index];
  }
  return arguments;
}

void track_arguments(cl_icd_dispatch& table) {
  track_objects(table);

  GPX_HOOK(clSetKernelArg, [](const char*, auto next, cl_kernel kernel, cl_uint index,
                              std::size_t size, const void* value) {
    const auto status = next(kernel, index, size, value);
    if (status == CL_SUCCESS) {
      change_known([&](KnownObjects& known) {
        known.arguments[kernel][index] = describe_argument(known, size, value);
      });
    }
    return status;
  });
  GPX_HOOK(clSetKernelArgSVMPointer,
           [](const char*, auto next, cl_kernel kernel, cl_uint index, const void* pointer) {
             change_known([&](KnownObjects& known) { known.arguments[kernel][index] = {}; });
             return next(kernel, index, pointer);
           });
  GPX_HOOK(clCloneKernel, [](const char*, auto next, cl_kernel kernel, cl_int* error) {
    auto* const copy = next(kernel, error);
    change_known([&](KnownObjects& known) { known.arguments[copy] = known.arguments[kernel]; });
    return copy;
  });
  // A new kernel may have the handle of an old one.
  GPX_HOOK(clCreateKernel, [](const char*, auto next, auto... parameters) {
    auto* const kernel = next(parameters...);
    change_known([&](KnownObjects& known) { known.arguments.erase(kernel); });
    return kernel;
  });
}

}  // namespace gpx::trace
