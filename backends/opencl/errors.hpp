#pragma once

#include <string>

#include <gpx/error.hpp>

namespace gpx::opencl {

/// "CL_INVALID_VALUE"; for a code that has no name, "OpenCL error -9999".
std::string error_name(int code);

VendorError vendor_error(int code, const char* call);

/// Throws the gpx::Error of the code's category.
[[noreturn]] void fail(int code, const char* call);

inline void check(int code, const char* call) {
  if (code != 0) {
    fail(code, call);
  }
}

}  // namespace gpx::opencl
