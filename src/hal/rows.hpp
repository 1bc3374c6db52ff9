#pragma once

#include "src/hal/image.hpp"

namespace gpx::backend {

/// Calls `copy` with each row of a box of one slice, as a box of its own.
template <class Copy>
void for_each_row(const BoxCopy& box, const Copy& copy) {
  auto row = box;
  row.size[1] = 1;
  for (auto left = box.size[1]; left > 0; --left) {
    copy(row);
    for (auto* side : {&row.from, &row.to}) {
      if (side->image != nullptr) {
        ++side->origin[1];
      } else if (side->host != nullptr) {
        side->host += side->row_pitch;
      } else {
        side->address.offset += side->row_pitch;
      }
    }
  }
}

}  // namespace gpx::backend
