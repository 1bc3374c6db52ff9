#pragma once

// The hooks stand before the calls of every version, the deprecated ones too.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <CL/cl_icd.h>

#include <stdexcept>
#include <string>

#include "src/trace/format/settings.hpp"

/// The hooks are a driver that gives the loader another driver's platform, after it has put itself
/// into that one's dispatch table. So they see every call, however a program finds its loader, and
/// every handle stays the runtime's own.
namespace gpx::trace {

const Settings& settings();

/// The runtime's own functions, for the calls that the hooks make themselves.
const cl_icd_dispatch& runtime();

// Each puts its hooks into the table, before whatever is there. They are applied in this order.
void show_one_device(cl_icd_dispatch& table, cl_platform_id platform);
void track_sources(cl_icd_dispatch& table);
void track_arguments(cl_icd_dispatch& table);
void track_activity(cl_icd_dispatch& table);
void profile_all_queues(cl_icd_dispatch& table);
void time_commands(cl_icd_dispatch& table);
void inspect_launches(cl_icd_dispatch& table);
void trace_calls(cl_icd_dispatch& table);

inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error{std::string{call} + " gave " + std::to_string(status)};
  }
}

/// `keys` are the parameters of a `clGet...Info` function up to the size. Zero if it has no answer.
template <class T, class Function, class... Keys>
T query(Function function, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
  function(keys..., sizeof(T), static_cast<void*>(&value), nullptr);
  return value;
}

template <class Function, class... Keys>
std::string query_text(Function function, Keys... keys) {
  std::size_t bytes = 0;
  function(keys..., 0, nullptr, &bytes);
  std::string text(bytes, '\0');
  if (bytes == 0 || function(keys..., bytes, text.data(), nullptr) != CL_SUCCESS) {
    return {};
  }
  return text.substr(0, text.find('\0'));
}

inline std::string name_of(cl_kernel kernel) {
  return query_text(runtime().clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
}

inline cl_program program_of(cl_kernel kernel) {
  return query<cl_program>(runtime().clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_PROGRAM});
}

/// An object that is never destroyed, since the program's threads and static destructors may still
/// call while it exits.
template <class T>
T& lasting() {
  static auto* const object = new T;
  return *object;
}

}  // namespace gpx::trace
