#pragma once

#include <span>

#include "src/icd/api/answer.hpp"
#include "src/icd/objects/object.hpp"
#include "src/icd/schedule/exit.hpp"

/// The functions of `api/` throw their errors. `Entry` gives each the form that OpenCL has for it,
/// and lets no exception out.
namespace gpx::icd {

template <auto Function>
struct Entry;

/// A function with no result returns the error code.
template <class... Parameters, void (*Function)(Parameters...)>
struct Entry<Function> {
  static inline const char* name = "";

  static cl_int call(Parameters... parameters) noexcept {
    try {
      Function(parameters...);
      return CL_SUCCESS;
    } catch (...) {
      return code_of_exception(name);
    }
  }
};

/// A query gains the three parameters that take its answer.
template <class... Parameters, Answer (*Function)(Parameters...)>
struct Entry<Function> {
  static inline const char* name = "";

  static cl_int call(Parameters... parameters, std::size_t capacity, void* value,
                     std::size_t* size) noexcept {
    try {
      Function(parameters...).give(capacity, value, size);
      return CL_SUCCESS;
    } catch (...) {
      return code_of_exception(name);
    }
  }
};

/// The result of a call that can give an object though it fails.
template <class Handle>
struct Made {
  Handle handle;
  cl_int code;
};

template <class Function>
auto with_error_code(const char* name, cl_int* error, const Function& function) noexcept {
  decltype(function()) made{};
  try {
    made = function();
  } catch (...) {
    made.code = code_of_exception(name);
  }
  if (error != nullptr) {
    *error = made.code;
  }
  return made.handle;
}

/// A function that returns a handle or a pointer gains the error code as its last parameter.
template <class Result, class... Parameters, Result* (*Function)(Parameters...)>
struct Entry<Function> {
  static inline const char* name = "";

  static Result* call(Parameters... parameters, cl_int* error) noexcept {
    return with_error_code(name, error,
                           [&] { return Made<Result*>{Function(parameters...), CL_SUCCESS}; });
  }
};

template <class Handle, class... Parameters, Made<Handle> (*Function)(Parameters...)>
struct Entry<Function> {
  static inline const char* name = "";

  static Handle call(Parameters... parameters, cl_int* error) noexcept {
    return with_error_code(name, error, [&] { return Function(parameters...); });
  }
};

/// Puts `function` in the slot `call_name` of `table`, which checks its parameters' types.
#define GPX_SERVE(call_name, function) \
  (Entry<function>::name = #call_name, table.call_name = Entry<function>::call)

template <class T>
void retain(typename T::RawHandle handle) {
  find<T>(handle)->retain();
}

template <class T>
void release(typename T::RawHandle handle) {
  if (!runtime_may_be_gone()) {
    require(find<T>(handle)->release(), T::invalid, "the object has been released already");
  }
}

/// The items of a list that may be absent. Throws `error` if only one of the two says that it is.
template <class T>
std::span<const T> optional_list(cl_uint count, const T* items, cl_int error = CL_INVALID_VALUE) {
  require((count == 0) == (items == nullptr), error, "a list and its length disagree");
  return {items, count};
}

template <class T>
std::span<const T> required_list(cl_uint count, const T* items) {
  require(count != 0 && items != nullptr, CL_INVALID_VALUE, "a list is empty");
  return {items, count};
}

/// A copy of a list of names and values, with the 0 that ends it; empty for null. Calls `take` with
/// each name and value, and throws `error` if a name comes twice.
template <class T, class Take>
std::vector<T> read_properties(const T* properties, cl_int error, const Take& take) {
  std::vector<T> copy;
  for (; properties != nullptr && *properties != 0; properties += 2) {
    for (std::size_t earlier = 0; earlier < copy.size(); earlier += 2) {
      require(copy[earlier] != *properties, error, "a property is given twice");
    }
    take(properties[0], properties[1]);
    copy.insert(copy.end(), properties, properties + 2);
  }
  if (properties != nullptr) {
    copy.push_back(0);
  }
  return copy;
}

template <class Callback>
void check_callback(Callback callback, const void* user_data) {
  require(callback != nullptr || user_data == nullptr, CL_INVALID_VALUE,
          "there is data for a callback, but no callback");
}

// Each fills its slots of the table.
void serve_absent_features(cl_icd_dispatch& table);
void serve_buffer_commands(cl_icd_dispatch& table);
void serve_buffers(cl_icd_dispatch& table);
void serve_builds(cl_icd_dispatch& table);
void serve_contexts(cl_icd_dispatch& table);
void serve_devices(cl_icd_dispatch& table);
void serve_events(cl_icd_dispatch& table);
void serve_image_commands(cl_icd_dispatch& table);
void serve_images(cl_icd_dispatch& table);
void serve_kernels(cl_icd_dispatch& table);
void serve_launches(cl_icd_dispatch& table);
void serve_maps(cl_icd_dispatch& table);
void serve_memory(cl_icd_dispatch& table);
void serve_ordering(cl_icd_dispatch& table);
void serve_platform(cl_icd_dispatch& table);
void serve_programs(cl_icd_dispatch& table);
void serve_queues(cl_icd_dispatch& table);
void serve_samplers(cl_icd_dispatch& table);

}  // namespace gpx::icd
