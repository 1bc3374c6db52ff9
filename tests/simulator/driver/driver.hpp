// Stands in for amdkfd, the kernel driver behind /dev/kfd.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "../queues/queue.hpp"
#include "gpu.hpp"
#include "sparse_file.hpp"

namespace amd_sim {

class Driver {
 public:
  // It is made on first use and never destroyed, since runtimes call it while the process exits.
  static Driver& instance();
  // Null in a process that has not opened the GPU.
  static Driver* existing();

  [[nodiscard]] const SparseFile& device_node() const { return device_node_; }
  Gpu& gpu() { return gpu_; }

  // Returns 0 or an errno.
  int answer(unsigned long request, void* argument);

 private:
  int create_event(kfd_ioctl_create_event_args& request);
  int create_queue(kfd_ioctl_create_queue_args& request);
  int destroy_queue(std::uint32_t id);

  SparseFile device_node_{"amd-sim-kfd", 2 * AddressSpace::register_page_offset};
  Gpu gpu_;
  std::mutex queues_mutex_;
  std::map<std::uint32_t, std::unique_ptr<Queue>> queues_;
};

}  // namespace amd_sim
