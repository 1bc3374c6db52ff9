#include "src/icd/objects/context.hpp"

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

/// Is never called: every error is some call's result, or some event's status.
using ErrorCallback = void (*)(const char*, const void*, std::size_t, void*);

std::vector<cl_context_properties> read_context_properties(const cl_context_properties* list) {
  const auto check = [](cl_context_properties name, cl_context_properties value) {
    if (name == CL_CONTEXT_PLATFORM) {
      require(value == reinterpret_cast<cl_context_properties>(Platform::instance().handle()),
              CL_INVALID_PLATFORM, "the platform is not gpx");
    } else {
      require(name == CL_CONTEXT_INTEROP_USER_SYNC && (value == CL_TRUE || value == CL_FALSE),
              CL_INVALID_PROPERTY, "a property of the context is not supported");
    }
  };
  return read_properties(list, CL_INVALID_PROPERTY, check);
}

cl_context create_context(const cl_context_properties* list, cl_uint count,
                          const cl_device_id* handles, ErrorCallback callback, void* user_data) {
  auto properties = read_context_properties(list);
  check_callback(callback, user_data);
  Devices devices;
  for (auto* const handle : required_list(count, handles)) {
    if (auto device = find<Device>(handle); std::ranges::count(devices, device) == 0) {
      devices.push_back(std::move(device));
    }
  }
  return hand_out(make<Context>(std::move(devices), std::move(properties)));
}

cl_context create_context_of_type(const cl_context_properties* list, cl_device_type type,
                                  ErrorCallback callback, void* user_data) {
  auto properties = read_context_properties(list);
  check_callback(callback, user_data);
  return hand_out(make<Context>(Platform::instance().devices_of(type), std::move(properties)));
}

Answer query_context(cl_context handle, cl_context_info name) {
  const auto context = find<Context>(handle);
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return context->references();
    case CL_CONTEXT_NUM_DEVICES:
      return static_cast<cl_uint>(context->devices().size());
    case CL_CONTEXT_DEVICES:
      return handles_of(context->devices());
    case CL_CONTEXT_PROPERTIES:
      return context->properties();
    default:
      refuse_query(name);
  }
}

void add_context_callback(cl_context handle, void (*callback)(cl_context, void*), void* user_data) {
  const auto context = find<Context>(handle);
  require(callback != nullptr, CL_INVALID_VALUE, "the callback is null");
  context->destructor_callbacks().add([=] { callback(handle, user_data); });
}

}  // namespace

void serve_contexts(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateContext, create_context);
  GPX_SERVE(clCreateContextFromType, create_context_of_type);
  GPX_SERVE(clRetainContext, retain<Context>);
  GPX_SERVE(clReleaseContext, release<Context>);
  GPX_SERVE(clGetContextInfo, query_context);
  GPX_SERVE(clSetContextDestructorCallback, add_context_callback);
}

}  // namespace gpx::icd
