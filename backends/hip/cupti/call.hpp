#pragma once

#include <cupti_profiler_target.h>
#include <cupti_result.h>
#include <fmt/format.h>

#include <gpx/error.hpp>

/// The parameters of a CUPTI call, zeroed but for their size.
#define GPX_CUPTI_PARAMETERS(Type) gpx::cupti::sized<Type>(Type##_STRUCT_SIZE)
#define GPX_CUPTI_CALL(function, parameters) gpx::cupti::check(function(&(parameters)), #function)

namespace gpx::cupti {

template <class Parameters>
Parameters sized(std::size_t size) {
  Parameters parameters{};
  parameters.structSize = size;
  return parameters;
}

inline VendorError vendor_error(CUptiResult status, const char* call) {
  const char* name = "an unknown CUPTI error";
  cuptiGetResultString(status, &name);
  return {call, name, static_cast<int>(status)};
}

inline void check(CUptiResult status, const char* call) {
  if (status == CUPTI_SUCCESS) {
    return;
  }
  const auto error = vendor_error(status, call);
  if (status == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
    throw Unsupported{
        "NVIDIA's driver gives hardware counters to root alone; load it with "
        "NVreg_RestrictProfilingToAdminUsers=0",
        error};
  }
  throw RuntimeError{fmt::format("cannot read counters: {} failed with {}", call, error.name),
                     error};
}

}  // namespace gpx::cupti
