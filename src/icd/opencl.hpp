#pragma once

// A driver serves the calls of every version, the deprecated ones too.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_1_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <CL/cl_icd.h>

#include <array>
#include <cstddef>

#include <gpx/range.hpp>

namespace gpx::icd {

/// An origin or a size in three dimensions.
using Extent = std::array<std::size_t, 3>;

inline Range range_of(const Extent& extent, std::size_t dimensions = 3) {
  const auto [x, y, z] = extent;
  return std::array<Range, 3>{Range{x}, Range{x, y}, Range{x, y, z}}.at(dimensions - 1);
}

/// The functions that the loader finds through the first word of every handle.
const cl_icd_dispatch& dispatch_table();

}  // namespace gpx::icd
