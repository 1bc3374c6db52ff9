#include "src/icd/api/rectangle.hpp"

#include <algorithm>
#include <cstdint>

#include "src/icd/refusal.hpp"

namespace gpx::icd {

Rectangle::Rectangle(const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
                     std::size_t slice_pitch) {
  require(origin != nullptr && region != nullptr, CL_INVALID_VALUE,
          "an origin or a region is null");
  size = {region[0], region[1], region[2]};
  require(std::ranges::count(size, 0) == 0, CL_INVALID_VALUE, "the region is empty");
  pitches.row = row_pitch != 0 ? row_pitch : size[0];
  const auto rows = multiply_add(pitches.row, size[1]);
  pitches.slice = slice_pitch != 0 ? slice_pitch : rows;
  require(pitches.row >= size[0] && pitches.slice >= rows && pitches.slice % pitches.row == 0,
          CL_INVALID_VALUE, "a pitch is less than the region, or a slice splits a row");
  start = pitches.offset_of({origin[0], origin[1], origin[2]});
  require(multiply_add(1, start, bytes()) <= PTRDIFF_MAX, CL_INVALID_VALUE, "the region overflows");
}

bool Rectangle::overlaps(const Rectangle& other) const {
  const auto row_start = [](const Rectangle& side, std::size_t row) {
    return side.start + side.pitches.offset_of({0, row % side.size[1], row / side.size[1]});
  };
  const auto rows = size[1] * size[2];
  for (std::size_t mine = 0, theirs = 0; mine < rows && theirs < rows;) {
    const auto a = row_start(*this, mine);
    const auto b = row_start(other, theirs);
    if (std::max(a, b) - std::min(a, b) < size[0]) {
      return true;
    }
    ++(a < b ? mine : theirs);
  }
  return false;
}

}  // namespace gpx::icd
