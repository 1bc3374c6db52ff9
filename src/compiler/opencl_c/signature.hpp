#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gpx/kernel.hpp>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// Whether the request was made with `BuildOptions::resolve_elements`.
bool asks_for_elements(const backend::BuildRequest& request);

/// Whether the parameter is a buffer of a struct, or of a typedef that is not resolved.
bool has_unresolved_elements(const Parameter& parameter);

/// Builds the program with `probes` at its end, and returns the required group size of each of the
/// named kernels. Throws BuildError.
using ProbeBuilder = std::function<std::vector<Range>(const std::string& probes,
                                                      const std::vector<std::string>& names)>;

/// Asks the compiler for the size, the scalar and the lanes of each value's type, and of each
/// buffer's elements. A type that it cannot measure, such as an incomplete struct, stays as it is.
void probe_types(const std::vector<Parameter*>& parameters, const ProbeBuilder& build);

}  // namespace gpx::compiler
