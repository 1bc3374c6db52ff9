#pragma once

#include <string>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>

namespace gpx {
namespace detail {
struct CompiledUnitState;
}

/// OpenCL C that `Device::compile` made for `Device::link` (a `cl_program` after
/// `clCompileProgram`). It can be linked into any number of programs.
class GPX_API CompiledUnit : public detail::Handle<detail::CompiledUnitState> {
 public:
  /// The compiler's warnings.
  [[nodiscard]] std::string log() const;
};

}  // namespace gpx
