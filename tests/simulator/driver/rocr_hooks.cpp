// Watches two calls that OpenCL and HIP make to ROCr, which still answers both.
#include <dlfcn.h>
#include <hsa/hsa_ext_amd.h>

#include <cstdlib>
#include <string_view>

#include "driver.hpp"

namespace amd_sim {
namespace {

// ROCr comes in with a plugin, whose symbols RTLD_NEXT does not search.
template <class Function>
Function* defined_by_rocr(const char* name) {
  void* rocr = dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return reinterpret_cast<Function*>(dlsym(rocr, name));
}

bool has_an_allocation_for_each_buffer() {
  const char* setting = std::getenv("HSA_DISABLE_FRAGMENT_ALLOCATOR");
  return setting != nullptr && std::string_view{setting} == "1";
}

}  // namespace
}  // namespace amd_sim

// The driver hears only of whole pages. This tells it where in the last one a buffer ends.
[[gnu::visibility("default")]]
hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, std::size_t size,
                                          std::uint32_t flags, void** address) {
  static auto* const allocate = amd_sim::defined_by_rocr<decltype(hsa_amd_memory_pool_allocate)>(
      "hsa_amd_memory_pool_allocate");
  const hsa_status_t status = allocate(pool, size, flags, address);
  if (status == HSA_STATUS_SUCCESS && amd_sim::has_an_allocation_for_each_buffer()) {
    amd_sim::Driver::instance().gpu().addresses.trim(reinterpret_cast<std::uint64_t>(*address),
                                                     size);
  }
  return status;
}

// HIP's hint is to spin, which would take a processor from the interpreter.
[[gnu::visibility("default")]]
hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t value, std::uint64_t timeout,
                                             hsa_wait_state_t /*hint*/) {
  static auto* const wait =
      amd_sim::defined_by_rocr<decltype(hsa_signal_wait_scacquire)>("hsa_signal_wait_scacquire");
  if (auto* driver = amd_sim::Driver::existing()) {
    driver->gpu().wake_queues();
  }
  return wait(signal, condition, value, timeout, HSA_WAIT_STATE_BLOCKED);
}
