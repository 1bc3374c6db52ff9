#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/trace/hooks/memory.hpp"

namespace gpx::trace {

struct Argument {
  enum class Kind { unknown, value, local_memory, memory, sampler };

  Kind kind = Kind::unknown;  ///< Unknown if it is not set, or points to shared virtual memory.
  std::size_t bytes = 0;      ///< Of a value, or of local memory.
  /// A value's bytes, or a sampler as `gpx-run kernel` has it.
  std::string text{};
  std::optional<MemoryObject> memory{};
};

/// The kernel's arguments as they are set now.
std::vector<Argument> arguments_of(cl_kernel kernel);

}  // namespace gpx::trace
