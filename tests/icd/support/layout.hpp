#pragma once

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {

/// Where a box lies in linear memory. All is counted in values.
struct Layout {
  Xyz origin;
  std::size_t row = 0;
  std::size_t slice = 0;

  [[nodiscard]] std::size_t index(std::size_t x, std::size_t y, std::size_t z) const {
    return origin[0] + x + (origin[1] + y) * row + (origin[2] + z) * slice;
  }
};

/// What a copy of a box must do, done on the host.
inline void copy_box(const cl_uint* source, const Layout& from, cl_uint* target, const Layout& to,
                     const Xyz& box) {
  for (std::size_t z = 0; z < box[2]; ++z) {
    for (std::size_t y = 0; y < box[1]; ++y) {
      std::memcpy(target + to.index(0, y, z), source + from.index(0, y, z), 4 * box[0]);
    }
  }
}

}  // namespace gpx::test
