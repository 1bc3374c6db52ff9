#pragma once

#include <stdexcept>
#include <string>

#include "src/icd/opencl.hpp"

namespace gpx::icd {

/// Ends a call with one of OpenCL's error codes.
class Refusal : public std::runtime_error {
 public:
  Refusal(cl_int code, const std::string& cause) : std::runtime_error{cause}, code_{code} {}

  [[nodiscard]] cl_int code() const { return code_; }

 private:
  cl_int code_;
};

inline void require(bool holds, cl_int code, const char* cause_otherwise) {
  if (!holds) {
    throw Refusal{code, cause_otherwise};
  }
}

/// Call in a handler: returns OpenCL's code for the exception. Prints its cause under GPX_ICD_LOG.
cl_int code_of_exception(const char* call) noexcept;

}  // namespace gpx::icd
