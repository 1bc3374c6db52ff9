#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace gpx {

enum class ParameterKind {
  unknown,  ///< The compiler gave only a size.
  value,
  buffer,
  local_memory,
  image,
  sampler,
};

enum class ScalarType {
  unknown,  ///< A struct, or a type that the compiler did not name.
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float16,
  float32,
  float64,
};

/// What the compiler reports of one kernel parameter (`clGetKernelArgInfo`).
struct Parameter {
  ParameterKind kind = ParameterKind::unknown;
  std::string name{};       ///< Empty if not reported.
  std::string type_name{};  ///< "float4", "uint*"; empty if not reported.
  /// The type of a value, or of what a buffer or local memory holds.
  ScalarType scalar = ScalarType::unknown;
  std::size_t lanes = 1;
  /// The bytes that the argument must have; 0 if they are not known, or the kind has no size.
  std::size_t size = 0;
  /// The bytes of each struct in a buffer; 0 unless `BuildOptions::resolve_elements` found them.
  std::size_t element_size = 0;
  /// For OpenCL C, those of these words that apply, in this order: "global", "constant", "local",
  /// "read_only", "write_only", "read_write", "const", "restrict", "volatile".
  std::vector<std::string> qualifiers{};
};

}  // namespace gpx
