#pragma once

#include <utility>

#include "tests/icd/support/status.hpp"

namespace gpx::test {

/// Owns one reference to an OpenCL object, and passes for the raw handle.
template <typename Raw, cl_int (*release)(Raw)>
class Handle {
 public:
  Handle() = default;
  explicit Handle(Raw raw) : raw_{raw} {}
  Handle(Handle&& other) noexcept : raw_{std::exchange(other.raw_, nullptr)} {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() { reset(); }

  void reset() {
    if (raw_ != nullptr) {
      expect_code(CL_SUCCESS, release(std::exchange(raw_, nullptr)));
    }
  }

  operator Raw() const { return raw_; }  // NOLINT(*-explicit-constructor)
  [[nodiscard]] Raw get() const { return raw_; }
  /// As a list of one, or as a kernel's argument.
  [[nodiscard]] const Raw* address() const { return &raw_; }
  /// For a call to store a new object in.
  Raw* out() {
    reset();
    return &raw_;
  }

 private:
  Raw raw_ = nullptr;
};

using Context = Handle<cl_context, clReleaseContext>;
using Event = Handle<cl_event, clReleaseEvent>;
using Kernel = Handle<cl_kernel, clReleaseKernel>;
using Memory = Handle<cl_mem, clReleaseMemObject>;
using Program = Handle<cl_program, clReleaseProgram>;
using Queue = Handle<cl_command_queue, clReleaseCommandQueue>;
using Sampler = Handle<cl_sampler, clReleaseSampler>;

}  // namespace gpx::test
