// The ioctls of amdkfd, as Linux declares them.
#pragma once

#include <linux/kfd_ioctl.h>

#include <cstdint>

namespace amd_sim {

// The ioctls carry the host's pointers as integers.
template <class T>
T* host_pointer(std::uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace amd_sim
