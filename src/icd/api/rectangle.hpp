#pragma once

#include <gpx/region.hpp>

#include "src/icd/objects/pitches.hpp"

namespace gpx::icd {

/// One side of a rectangular transfer or copy.
struct Rectangle {
  /// Throws unless all is given, nothing is empty, and the pitches hold the region. A pitch of 0
  /// means no gaps.
  Rectangle(const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
            std::size_t slice_pitch);

  [[nodiscard]] std::size_t bytes() const { return pitches.span_of(size); }
  /// For memory that begins at `start`.
  [[nodiscard]] Layout layout() const {
    return {.row_pitch = pitches.row, .slice_pitch = pitches.slice};
  }
  /// Whether they share a byte. Both have one size.
  [[nodiscard]] bool overlaps(const Rectangle& other) const;

  Extent size{};  ///< In bytes, rows and slices.
  Pitches pitches;
  std::size_t start = 0;  ///< The offset of its first byte.
};

}  // namespace gpx::icd
