#include <dlfcn.h>

#include <cstring>
#include <list>

#include "src/base/os/files.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "tests/doubles/hip/code.hpp"
#include "tests/doubles/hip/groups.hpp"
#include "tests/doubles/hip/memory.hpp"

namespace gpx::doubles {
namespace {

struct Function {
  KernelInfo info;
  std::string symbol;
  int device;
  void (*invoke)(void**);
  WorkItem* item;
  std::weak_ptr<void> library;
};

struct Module {
  /// Kept open: the loader tells libraries apart by their paths.
  base::Descriptor file = base::create_scratch_file();
  std::shared_ptr<void> library;
  std::list<Function> functions;
};

std::unique_ptr<Module> load_module(const char* code) {
  require(std::string_view{code, SELFMAG} == ELFMAG, hipErrorInvalidImage);
  const auto for_gpu = elf_at(code);
  auto module = std::make_unique<Module>();
  // OpenCL C comes with no code for the host. It loads, but a launch is unsupported.
  const bool runs_on_host = code[for_gpu.size()] == ELFMAG0;
  if (runs_on_host) {
    module->file.write(elf_at(code + for_gpu.size()));
    void* handle = dlopen(module->file.path().c_str(), RTLD_NOW | RTLD_LOCAL);
    require(handle != nullptr, hipErrorSharedObjectInitFailed);
    module->library = {handle, dlclose};
  }
  void* library = module->library.get();
  for (const auto& kernel : code::read_amd_kernels(for_gpu)) {
    module->functions.push_back(
        {kernel.info, kernel.symbol, current_device(),
         reinterpret_cast<void (*)(void**)>(dlsym(library, ("invoke_" + kernel.symbol).c_str())),
         static_cast<WorkItem*>(dlsym(library, "double_item")), module->library});
  }
  return module;
}

void check_launch(const Function& function, const Triple& grid, const Triple& block,
                  unsigned shared_bytes) {
  const auto threads = std::size_t{block[0]} * block[1] * block[2];
  require(function.invoke != nullptr, hipErrorNotSupported);
  require(function.device == current_device(), hipErrorInvalidDevice);
  require(std::size_t{grid[0]} * grid[1] * grid[2] != 0 && grid[0] <= INT32_MAX &&
          grid[1] <= 65536 && grid[2] <= 65536);
  require(std::size_t{grid[0]} * block[0] <= UINT32_MAX, hipErrorInvalidConfiguration);
  require(threads != 0 && threads <= 1024 &&
          shared_bytes + function.info.local_bytes <= local_memory_bytes);
  require(threads <= function.info.max_group_size, hipErrorLaunchFailure);
}

/// The arguments are copied now, by the sizes in AMD's metadata.
Step launch_step(const Function& function, const Triple& grid, const Triple& block,
                 void** arguments) {
  std::vector<std::string> values;
  std::vector<Step> guards;
  for (const auto& parameter : function.info.parameters) {
    const void* value = arguments[values.size()];
    values.emplace_back(static_cast<const char*>(value), parameter.size);
    if (const void* pointer = nullptr; parameter.kind == ParameterKind::buffer) {
      std::memcpy(static_cast<void*>(&pointer), value, sizeof(pointer));
      require(pointer == nullptr || is_device_memory(pointer, 0), hipErrorIllegalAddress);
      guards.push_back(guard_for(pointer));
    }
  }
  return [=]() mutable {
    if (function.library.expired()) {
      die("a queued kernel's module was unloaded");
    }
    for (const auto& guard : guards) {
      guard();
    }
    std::vector<void*> addresses(values.size());
    std::ranges::transform(values, addresses.begin(), [](auto& value) { return value.data(); });
    run_groups(*function.item, grid, block, [&] { function.invoke(addresses.data()); });
  };
}

}  // namespace

}  // namespace gpx::doubles

using namespace gpx::doubles;

GPX_API hipError_t hipModuleLoadData(hipModule_t* module, const void* code) {
  return answer(__func__, [&] {
    *module = reinterpret_cast<hipModule_t>(load_module(static_cast<const char*>(code)).release());
  });
}

GPX_API hipError_t hipModuleUnload(hipModule_t module) {
  return answer(__func__, [&] { delete reinterpret_cast<Module*>(module); });
}

GPX_API hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module,
                                        const char* name) {
  return answer(__func__, [&] {
    auto& functions = reinterpret_cast<Module*>(module)->functions;
    const auto found = std::ranges::find(functions, name, &Function::symbol);
    require(found != functions.end(), hipErrorNotFound);
    *function = reinterpret_cast<hipFunction_t>(&*found);
  });
}

GPX_API hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute,
                                       hipFunction_t function) {
  return answer(__func__, [&] {
    require(attribute == HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    *value = static_cast<int>(reinterpret_cast<Function*>(function)->info.max_group_size);
  });
}

GPX_API hipError_t hipModuleLaunchKernel(hipFunction_t handle, unsigned groups_x, unsigned groups_y,
                                         unsigned groups_z, unsigned x, unsigned y, unsigned z,
                                         unsigned shared_bytes, hipStream_t stream,
                                         void** arguments, void** extra) {
  return answer(__func__, [&] {
    const auto& function = *reinterpret_cast<Function*>(handle);
    const Triple grid{groups_x, groups_y, groups_z};
    require(extra == nullptr);
    check_launch(function, grid, {x, y, z}, shared_bytes);
    enqueue(stream, launch_step(function, grid, {x, y, z}, arguments));
  });
}
