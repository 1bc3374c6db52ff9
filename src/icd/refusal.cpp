#include "src/icd/refusal.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>
#include <tuple>

#include <gpx/error.hpp>

namespace gpx::icd {
namespace {

cl_int code_of(ErrorCategory category) {
  switch (category) {
    case ErrorCategory::invalid_argument:
      return CL_INVALID_VALUE;
    case ErrorCategory::no_device:
      return CL_DEVICE_NOT_FOUND;
    case ErrorCategory::unsupported:
      return CL_INVALID_OPERATION;
    case ErrorCategory::out_of_memory:
      return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    case ErrorCategory::build:
      return CL_BUILD_PROGRAM_FAILURE;
    default:
      return CL_OUT_OF_RESOURCES;
  }
}

cl_int logged(const char* call, cl_int code, const char* cause) {
  if (const char* setting = std::getenv("GPX_ICD_LOG");
      setting != nullptr && *setting != '\0' && *setting != '0') {
    std::ignore = std::fprintf(stderr, "gpx: %s gave %d: %s\n", call, code, cause);
  }
  return code;
}

}  // namespace

cl_int code_of_exception(const char* call) noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return logged(call, refusal.code(), refusal.what());
  } catch (const Error& error) {
    return logged(call, code_of(error.category()), error.what());
  } catch (const std::bad_alloc& error) {
    return logged(call, CL_OUT_OF_HOST_MEMORY, error.what());
  } catch (const std::exception& error) {
    return logged(call, CL_OUT_OF_RESOURCES, error.what());
  } catch (...) {
    return logged(call, CL_OUT_OF_RESOURCES, "a callback threw");
  }
}

}  // namespace gpx::icd
