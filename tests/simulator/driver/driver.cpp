#include "driver.hpp"

#include <pthread.h>

#include <atomic>

#include "model.hpp"

namespace amd_sim {
namespace {

std::atomic<Driver*> driver_of_process;

// As driver/Topology.cmake has it.
constexpr std::uint32_t gpu_id = 1;

int describe_version(kfd_ioctl_get_version_args& version) {
  // The first version with the ages of events.
  version = {.major_version = 1, .minor_version = 14};
  return 0;
}

int describe_apertures(kfd_ioctl_get_process_apertures_new_args& request) {
  if (request.num_of_nodes > 0) {
    *host_pointer<kfd_process_device_apertures>(request.kfd_process_device_apertures_ptr) = {
        .lds_base = local_aperture,
        .lds_limit = local_aperture + aperture_size - 1,
        .scratch_base = scratch_aperture,
        .scratch_limit = scratch_aperture + aperture_size - 1,
        .gpuvm_base = 16 << 20,
        .gpuvm_limit = (std::uint64_t{1} << 47) - 1,
        .gpu_id = gpu_id,
        .pad = 0};
  }
  request.num_of_nodes = 1;
  return 0;
}

int read_clocks(kfd_ioctl_get_clock_counters_args& clocks) {
  clocks.gpu_clock_counter = gpu_ticks();
  clocks.cpu_clock_counter = system_nanoseconds();
  clocks.system_clock_counter = clocks.cpu_clock_counter;
  clocks.system_clock_freq = 1'000'000'000;
  return 0;
}

int describe_tiling(kfd_ioctl_get_tile_config_args& tiling) {
  tiling.num_tile_configs = 0;
  tiling.num_macro_tile_configs = 0;
  tiling.gb_addr_config = model().address_config;
  return 0;
}

// Kernels cannot retry after a page fault. A negative value asks for the mode.
int keep_xnack_off(kfd_ioctl_set_xnack_mode_args& mode) {
  if (mode.xnack_enabled > 0) {
    return EPERM;
  }
  mode.xnack_enabled = 0;
  return 0;
}

template <class Request>
Request& as(void* argument) {
  return *static_cast<Request*>(argument);
}

}  // namespace

Driver& Driver::instance() {
  static std::mutex creation;
  const std::scoped_lock lock{creation};
  if (driver_of_process == nullptr) {
    driver_of_process = new Driver;
    // A child of fork has none of the queues' threads, and must open the GPU anew.
    pthread_atfork(nullptr, nullptr, [] { driver_of_process = nullptr; });
  }
  return *driver_of_process;
}

Driver* Driver::existing() {
  return driver_of_process;
}

int Driver::answer(unsigned long request, void* argument) {
  // Only the number counts, since later versions of Linux lengthen the structures.
  switch (_IOC_NR(request)) {
    case _IOC_NR(AMDKFD_IOC_GET_VERSION):
      return describe_version(as<kfd_ioctl_get_version_args>(argument));
    case _IOC_NR(AMDKFD_IOC_GET_PROCESS_APERTURES_NEW):
      return describe_apertures(as<kfd_ioctl_get_process_apertures_new_args>(argument));
    case _IOC_NR(AMDKFD_IOC_GET_CLOCK_COUNTERS):
      return read_clocks(as<kfd_ioctl_get_clock_counters_args>(argument));
    case _IOC_NR(AMDKFD_IOC_GET_TILE_CONFIG):
      return describe_tiling(as<kfd_ioctl_get_tile_config_args>(argument));
    case _IOC_NR(AMDKFD_IOC_SET_XNACK_MODE):
      return keep_xnack_off(as<kfd_ioctl_set_xnack_mode_args>(argument));

    case _IOC_NR(AMDKFD_IOC_ALLOC_MEMORY_OF_GPU):
      return gpu_.addresses.allocate(as<kfd_ioctl_alloc_memory_of_gpu_args>(argument));
    case _IOC_NR(AMDKFD_IOC_FREE_MEMORY_OF_GPU):
      return gpu_.addresses.free(as<kfd_ioctl_free_memory_of_gpu_args>(argument).handle);
    case _IOC_NR(AMDKFD_IOC_MAP_MEMORY_TO_GPU): {
      auto& mapping = as<kfd_ioctl_map_memory_to_gpu_args>(argument);
      mapping.n_success = mapping.n_devices;
      return gpu_.addresses.set_mapped(mapping.handle, true);
    }
    case _IOC_NR(AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU): {
      auto& mapping = as<kfd_ioctl_unmap_memory_from_gpu_args>(argument);
      mapping.n_success = mapping.n_devices;
      return gpu_.addresses.set_mapped(mapping.handle, false);
    }
    case _IOC_NR(AMDKFD_IOC_AVAILABLE_MEMORY):
      as<kfd_ioctl_get_available_memory_args>(argument).available =
          gpu_.addresses.available_video_memory();
      return 0;

    case _IOC_NR(AMDKFD_IOC_CREATE_EVENT):
      return create_event(as<kfd_ioctl_create_event_args>(argument));
    case _IOC_NR(AMDKFD_IOC_DESTROY_EVENT):
      return gpu_.events.destroy(as<kfd_ioctl_destroy_event_args>(argument).event_id);
    case _IOC_NR(AMDKFD_IOC_SET_EVENT):
      gpu_.wake_queues();
      return gpu_.events.set(as<kfd_ioctl_set_event_args>(argument).event_id);
    case _IOC_NR(AMDKFD_IOC_RESET_EVENT):
      return gpu_.events.reset(as<kfd_ioctl_reset_event_args>(argument).event_id);
    case _IOC_NR(AMDKFD_IOC_WAIT_EVENTS):
      gpu_.wake_queues();
      return gpu_.events.wait(as<kfd_ioctl_wait_events_args>(argument));

    case _IOC_NR(AMDKFD_IOC_CREATE_QUEUE):
      return create_queue(as<kfd_ioctl_create_queue_args>(argument));
    case _IOC_NR(AMDKFD_IOC_DESTROY_QUEUE):
      return destroy_queue(as<kfd_ioctl_destroy_queue_args>(argument).queue_id);

    // These set up hardware that an interpreter does without.
    case _IOC_NR(AMDKFD_IOC_ACQUIRE_VM):
    case _IOC_NR(AMDKFD_IOC_SET_MEMORY_POLICY):
    case _IOC_NR(AMDKFD_IOC_SET_SCRATCH_BACKING_VA):
    case _IOC_NR(AMDKFD_IOC_SET_TRAP_HANDLER):
    case _IOC_NR(AMDKFD_IOC_SET_CU_MASK):
    case _IOC_NR(AMDKFD_IOC_UPDATE_QUEUE):
      return 0;
    default:
      return EINVAL;
  }
}

int Driver::create_event(kfd_ioctl_create_event_args& request) {
  // The first request brings the handle of the page of mailboxes.
  if (request.event_page_offset != 0) {
    const auto page = gpu_.addresses.range_of(request.event_page_offset);
    if (page.size < KFD_SIGNAL_EVENT_LIMIT * sizeof(std::uint64_t)) {
      return EINVAL;
    }
    gpu_.events.use_mailboxes(
        {reinterpret_cast<std::uint64_t*>(page.host), KFD_SIGNAL_EVENT_LIMIT});
  }
  return gpu_.events.create(request);
}

int Driver::create_queue(kfd_ioctl_create_queue_args& request) {
  // Without a queue for the copy engines, ROCr copies with kernels of its own.
  if (request.queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL) {
    return EINVAL;
  }
  const std::scoped_lock lock{queues_mutex_};
  std::uint32_t id = 0;
  while (queues_.contains(id)) {
    ++id;
  }
  queues_[id] =
      std::make_unique<Queue>(gpu_, request.ring_base_address, request.read_pointer_address);
  request.queue_id = id;
  request.doorbell_offset = id * sizeof(std::uint64_t);
  return 0;
}

int Driver::destroy_queue(std::uint32_t id) {
  std::unique_lock lock{queues_mutex_};
  const auto node = queues_.extract(id);
  // The queue may still finish a kernel, which must not hold up the others.
  lock.unlock();
  return node.empty() ? EINVAL : 0;
}

}  // namespace amd_sim
