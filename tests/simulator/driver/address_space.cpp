#include "address_space.hpp"

#include <algorithm>
#include <mutex>

namespace amd_sim {
namespace {

constexpr std::uint64_t page_size = 4096;

constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t unit) {
  return (size + unit - 1) / unit * unit;
}

bool is_video_memory(std::uint32_t flags) {
  return (flags & KFD_IOC_ALLOC_MEM_FLAGS_VRAM) != 0;
}

}  // namespace

int AddressSpace::allocate(kfd_ioctl_alloc_memory_of_gpu_args& request) {
  const std::unique_lock lock{mutex_};
  if (request.size == 0) {
    return EINVAL;
  }
  Allocation allocation{.reachable = {request.va_addr, request.size},
                        .size = round_up(request.size, page_size),
                        .flags = request.flags};
  if (is_video_memory(request.flags) && request.size > video_memory_size - used_video_memory_) {
    return ENOMEM;
  }
  if ((request.flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) != 0) {
    allocation.reachable.host = host_pointer<std::byte>(request.mmap_offset);
  } else if ((request.flags & KFD_IOC_ALLOC_MEM_FLAGS_MMIO_REMAP) != 0) {
    // The runtime maps this page and the doorbells at their GPU addresses.
    allocation.reachable.host = host_pointer<std::byte>(request.va_addr);
    request.mmap_offset = register_page_offset;
  } else if ((request.flags & KFD_IOC_ALLOC_MEM_FLAGS_DOORBELL) != 0) {
    allocation.reachable.host = host_pointer<std::byte>(request.va_addr);
  } else {
    // The GPU needs a view of its own, since the runtime maps only what the host may touch.
    void* view = mmap(nullptr, allocation.size, PROT_READ | PROT_WRITE, MAP_SHARED,
                      render_node_.descriptor(), next_file_offset_);
    if (view == MAP_FAILED) {
      return errno;
    }
    allocation.reachable.host = static_cast<std::byte*>(view);
    allocation.file_offset = next_file_offset_;
    request.mmap_offset = static_cast<std::uint64_t>(next_file_offset_);
    next_file_offset_ += static_cast<off_t>(allocation.size);
  }
  used_video_memory_ += is_video_memory(request.flags) ? allocation.size : 0;
  request.handle = next_handle_++;
  by_address_[request.va_addr] = &(by_handle_[request.handle] = allocation);
  return 0;
}

int AddressSpace::free(std::uint64_t handle) {
  const std::unique_lock lock{mutex_};
  const auto node = by_handle_.extract(handle);
  if (node.empty()) {
    return EINVAL;
  }
  const Allocation& allocation = node.mapped();
  const auto found = by_address_.find(allocation.reachable.start);
  if (found != by_address_.end() && found->second == &allocation) {
    by_address_.erase(found);
  }
  used_video_memory_ -= is_video_memory(allocation.flags) ? allocation.size : 0;
  if (allocation.file_offset != 0) {
    munmap(allocation.reachable.host, allocation.size);
    fallocate(render_node_.descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
              allocation.file_offset, static_cast<off_t>(allocation.size));
  }
  return 0;
}

int AddressSpace::set_mapped(std::uint64_t handle, bool is_mapped) {
  const std::unique_lock lock{mutex_};
  const auto found = by_handle_.find(handle);
  if (found == by_handle_.end()) {
    return EINVAL;
  }
  found->second.is_mapped = is_mapped;
  return 0;
}

std::uint64_t AddressSpace::available_video_memory() {
  const std::shared_lock lock{mutex_};
  return video_memory_size - used_video_memory_;
}

void AddressSpace::trim(std::uint64_t gpu_address, std::uint64_t size) {
  const std::unique_lock lock{mutex_};
  const auto found = by_address_.find(gpu_address);
  if (found != by_address_.end()) {
    // The compiler may widen an aligned load of a byte or two to a whole word.
    found->second->reachable.size = std::min(found->second->size, round_up(size, 4));
  }
}

Memory::Range AddressSpace::range_at(std::uint64_t gpu_address) {
  const std::shared_lock lock{mutex_};
  const auto next = by_address_.upper_bound(gpu_address);
  if (next == by_address_.begin()) {
    return {};
  }
  const Allocation& before = *std::prev(next)->second;
  return before.is_mapped && before.reachable.holds(gpu_address, 1) ? before.reachable
                                                                    : Memory::Range{};
}

Memory::Range AddressSpace::range_of(std::uint64_t handle) {
  const std::shared_lock lock{mutex_};
  const auto found = by_handle_.find(handle);
  return found != by_handle_.end() ? found->second.reachable : Memory::Range{};
}

}  // namespace amd_sim
