#pragma once

#include <string>

namespace gpx::hip {

/// "hipErrorInvalidValue"; for a code that has no name, "HIP error 9999".
std::string error_name(int code);

/// Throws the gpx::Error of the code's category.
[[noreturn]] void fail(int code, const char* call);

}  // namespace gpx::hip
