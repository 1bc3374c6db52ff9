#pragma once

// ROCm ships the headers of 2.2, so gpx spells out the little that it needs of 3.0.
#define CL_TARGET_OPENCL_VERSION 220
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "backends/opencl/errors.hpp"

namespace gpx::opencl {

struct Release {
  void operator()(cl_context context) const { clReleaseContext(context); }
  void operator()(cl_command_queue queue) const { clReleaseCommandQueue(queue); }
  void operator()(cl_mem memory) const { clReleaseMemObject(memory); }
  void operator()(cl_program program) const { clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(cl_sampler sampler) const { clReleaseSampler(sampler); }
  void operator()(cl_event event) const { clReleaseEvent(event); }
};

/// One reference to an OpenCL object.
template <class Raw>
using Owned = std::unique_ptr<std::remove_pointer_t<Raw>, Release>;

/// One more reference to an object that something else owns.
template <class Raw>
Owned<Raw> retain(const char* name, cl_int (*function)(Raw), Raw object) {
  check(function(object), name);
  return Owned<Raw>{object};
}

/// Calls one of the clCreate functions, which take the error's address last.
template <class Function, class... Arguments>
auto create(const char* name, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<decltype(function(arguments..., &status))> object{function(arguments..., &status)};
  check(status, name);
  return object;
}

/// The answer of a clGet...Info function, or nothing if it has none. `keys` are its parameters up
/// to the size.
template <class T, class Function, class... Keys>
std::optional<T> try_query(Function function, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
  const auto status = function(keys..., sizeof(T), static_cast<void*>(&value), nullptr);
  return status == CL_SUCCESS ? std::optional{value} : std::nullopt;
}

/// Like `try_query`, but throws if there is no answer.
template <class T, class Function, class... Keys>
T query(const char* name, Function function, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
  check(function(keys..., sizeof(T), static_cast<void*>(&value), nullptr), name);
  return value;
}

/// Empty if there is no answer.
template <class T, class Function, class... Keys>
std::vector<T> query_list(Function function, Keys... keys) {
  std::size_t bytes = 0;
  if (function(keys..., 0, nullptr, &bytes) != CL_SUCCESS || bytes < sizeof(T)) {
    return {};
  }
  std::vector<T> values(bytes / sizeof(T));
  return function(keys..., bytes, static_cast<void*>(values.data()), nullptr) == CL_SUCCESS
             ? values
             : std::vector<T>{};
}

template <class Function, class... Keys>
std::string query_text(Function function, Keys... keys) {
  auto characters = query_list<char>(function, keys...);
  characters.push_back('\0');
  return characters.data();
}

}  // namespace gpx::opencl
