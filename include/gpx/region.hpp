#pragma once

#include <cstddef>

#include <gpx/range.hpp>

namespace gpx {

/// Where a box lies in a buffer or in host memory.
struct Layout {
  Range origin{};  ///< In bytes, rows and slices.
  /// The bytes from one row to the next. Default: the box's width.
  std::size_t row_pitch = 0;
  /// The bytes from one slice to the next, in whole rows. Default: the box's rows.
  std::size_t slice_pitch = 0;
};

/// A rectangular transfer or copy (`clEnqueueCopyBufferRect` and the like).
struct Rect {
  Range size{};  ///< In bytes, rows and slices.
  Layout from{};
  Layout to{};
};

/// A part of an image, in pixels. The default is all of it.
struct Region {
  Range origin{};
  Range size{};  ///< Default: up to the image's edges.
};

}  // namespace gpx
