#pragma once

#include <string>
#include <vector>

#include "src/trace/compare/elements.hpp"
#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {

struct Parameter {
  std::string name{};  ///< Empty if nothing is known of the parameter.
  bool is_buffer = false;
  ElementType elements{};  ///< Of a buffer, with typedefs resolved.
};

/// Programs seldom ask for these, so the first call for a kernel builds its source once or twice.
std::vector<Parameter> parameters_of(cl_kernel kernel);

}  // namespace gpx::trace
