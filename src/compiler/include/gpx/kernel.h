// For HIP C++ kernels: what OpenCL's launches have and HIP's lack. #include <gpx/kernel.h>
#pragma once

extern __shared__ __attribute__((aligned(128))) unsigned char gpx_dynamic_local_memory[];

namespace gpx {

/// The parameter for a `gpx::local(bytes)` argument: OpenCL's `__local T*`.
template <class T>
struct Local {
  unsigned offset;

  __device__ T* get() const { return reinterpret_cast<T*>(gpx_dynamic_local_memory + offset); }
  __device__ operator T*() const { return get(); }
};

/// As a kernel's last parameter, gpx fills this in; the launch passes no argument for it.
/// gpx sees it only in a kernel that is not `extern "C"`.
struct Grid {
  size_t offset[3];
  size_t dimensions;

  /// OpenCL's `get_global_id`, with the launch's offset.
  __device__ size_t global_id(unsigned axis) const {
    return axis == 0   ? offset[0] + size_t{blockIdx.x} * blockDim.x + threadIdx.x
           : axis == 1 ? offset[1] + size_t{blockIdx.y} * blockDim.y + threadIdx.y
                       : offset[2] + size_t{blockIdx.z} * blockDim.z + threadIdx.z;
  }
};

}  // namespace gpx
