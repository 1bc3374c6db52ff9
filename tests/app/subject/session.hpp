#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstddef>
#include <string>
#include <vector>

#ifdef OPENS_LOADER
#define CL(name) reinterpret_cast<decltype(&(name))>(subject::loaders_function(#name))
#else
#define CL(name) name
#endif

namespace subject {

void* loaders_function(const char* name);

/// Ends the program if the call failed.
void check(cl_int status);

/// The length of every array, and of most grids.
inline constexpr std::size_t items = 64;

struct LocalMemory {
  std::size_t bytes;
};

/// The first device of the first platform. Nothing is ever released, as in many programs.
struct Session {
  Session();

  /// With IS_GPX as 1 on gpx's platform, and as 0 on any other.
  [[nodiscard]] cl_program build(const char* source, const std::string& options = "") const;
  [[nodiscard]] cl_command_queue new_queue() const;
  /// With no contents, it is left as the runtime gives it.
  [[nodiscard]] cl_mem buffer(std::size_t bytes, const void* contents = nullptr) const;

  /// 0, 1, 2, ...
  template <class T>
  [[nodiscard]] cl_mem counting(std::size_t count = items) const {
    std::vector<T> values(count);
    for (std::size_t index = 0; index < count; ++index) {
      values[index] = static_cast<T>(index);
    }
    return buffer(count * sizeof(T), values.data());
  }

  [[nodiscard]] cl_int int_at(cl_mem memory, std::size_t index) const;
  void launch(cl_kernel kernel, std::size_t global = items) const;

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  bool is_gpx = false;
  bool is_cpu = false;
};

inline void set_argument(cl_kernel kernel, cl_uint index, LocalMemory memory) {
  check(CL(clSetKernelArg)(kernel, index, memory.bytes, nullptr));
}

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some arguments are handles.
  check(CL(clSetKernelArg)(kernel, index, sizeof(T), static_cast<const void*>(&value)));
}

template <class... Arguments>
cl_kernel kernel_of(cl_program program, const char* name, const Arguments&... arguments) {
  cl_int status = CL_SUCCESS;
  auto* const kernel = CL(clCreateKernel)(program, name, &status);
  check(status);
  cl_uint index = 0;
  (set_argument(kernel, index++, arguments), ...);
  return kernel;
}

}  // namespace subject
