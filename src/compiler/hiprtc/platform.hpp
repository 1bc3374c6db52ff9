#pragma once

#include <hip/hiprtc.h>

#include <string>
#include <vector>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// Throws RuntimeError unless `result` is success.
void check(hiprtcResult result, const char* call);

/// Reads a result that comes as a size and then bytes.
template <class GetSize, class GetBytes>
std::string read_output(hiprtcProgram program, const GetSize& get_size, const GetBytes& get_bytes) {
  std::size_t size = 0;
  check(static_cast<hiprtcResult>(get_size(program, &size)), "reading the compiler's output");
  std::string bytes(size, '\0');
  if (size != 0) {
    check(static_cast<hiprtcResult>(get_bytes(program, bytes.data())),
          "reading the compiler's output");
  }
  return bytes;
}

namespace platform {

std::vector<std::string> options_for(const std::string& target);
/// Sets the code, the kernels and the compiler's name. The log is set already.
void collect(hiprtcProgram program, backend::CodeObject& object);

}  // namespace platform
}  // namespace gpx::compiler
