#pragma once

#include <limits>

#include "src/icd/opencl.hpp"

namespace gpx::icd {

/// `a * b + c`, saturated, so that an overflow fails every bounds check.
inline std::size_t multiply_add(std::size_t a, std::size_t b, std::size_t c = 0) {
  std::size_t result = 0;
  const bool overflows =
      __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result);
  return overflows ? std::numeric_limits<std::size_t>::max() : result;
}

/// The bytes from one row to the next, and from one slice to the next. The layers of a 1D array
/// are its rows here, though OpenCL's calls give their distance as the slice pitch.
struct Pitches {
  std::size_t row = 0;
  std::size_t slice = 0;

  bool operator==(const Pitches&) const = default;

  /// `at` is in bytes, rows and slices.
  [[nodiscard]] std::size_t offset_of(const Extent& at) const {
    return multiply_add(at[2], slice, multiply_add(at[1], row, at[0]));
  }
  /// The bytes from a box's first to its last. No size is 0.
  [[nodiscard]] std::size_t span_of(const Extent& size) const {
    return offset_of({size[0], size[1] - 1, size[2] - 1});
  }
};

}  // namespace gpx::icd
