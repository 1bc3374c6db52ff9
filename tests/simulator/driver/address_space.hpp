// The driver's allocations, and which of them the GPU can reach at which address.
#pragma once

#include <cstdint>
#include <map>
#include <shared_mutex>

#include "../machine.hpp"
#include "kfd.hpp"
#include "sparse_file.hpp"

namespace amd_sim {

// The functions that answer an ioctl return 0 or an errno.
class AddressSpace {
 public:
  static constexpr std::uint64_t video_memory_size = std::uint64_t{8} << 30;
  // In the file of /dev/kfd, after the doorbells.
  static constexpr std::uint64_t register_page_offset = 1 << 20;

  [[nodiscard]] const SparseFile& render_node() const { return render_node_; }

  int allocate(kfd_ioctl_alloc_memory_of_gpu_args& request);
  int free(std::uint64_t handle);
  int set_mapped(std::uint64_t handle, bool is_mapped);
  std::uint64_t available_video_memory();

  // Takes the padding of its last page from the allocation that starts at this address.
  void trim(std::uint64_t gpu_address, std::uint64_t size);

  Memory::Range range_at(std::uint64_t gpu_address);
  Memory::Range range_of(std::uint64_t handle);

 private:
  struct Allocation {
    Memory::Range reachable;
    std::uint64_t size = 0;
    std::uint32_t flags = 0;
    bool is_mapped = false;
    off_t file_offset = 0;  // 0 unless it lies in the render node.
  };

  SparseFile render_node_{"amd-sim-render-node", off_t{1} << 60};
  std::shared_mutex mutex_;
  std::map<std::uint64_t, Allocation> by_handle_;
  std::map<std::uint64_t, Allocation*> by_address_;
  std::uint64_t next_handle_ = 1;
  off_t next_file_offset_ = 1 << 20;
  std::uint64_t used_video_memory_ = 0;
};

}  // namespace amd_sim
