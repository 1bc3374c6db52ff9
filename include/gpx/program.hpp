#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpx/bundle.hpp>
#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/kernel.hpp>

namespace gpx {
namespace detail {
struct ProgramState;
}

/// A program built for one device (`cl_program`).
class GPX_API Program : public detail::Handle<detail::ProgramState> {
 public:
  /// `clCreateKernel`. A HIP C++ kernel goes by its C++ name, with or without `extern "C"`.
  [[nodiscard]] Kernel kernel(std::string_view name) const;
  /// In alphabetical order.
  [[nodiscard]] std::vector<std::string> kernel_names() const;

  /// The compiler's warnings (`CL_PROGRAM_BUILD_LOG`).
  [[nodiscard]] std::string log() const;
  /// The name and version of the compiler that built it.
  [[nodiscard]] std::string compiler() const;
  /// Whether `Device::build` found it in the cache, and so ran no compiler.
  [[nodiscard]] bool is_from_cache() const;

  /// `CL_PROGRAM_BINARIES`, for `Device::load`.
  [[nodiscard]] Bundle bundle() const;
};

}  // namespace gpx
