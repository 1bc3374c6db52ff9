#pragma once

#include <cstddef>
#include <cstdint>

namespace gpx::backend {

/// One value that a kernel printed on HIP. A call of `printf` leaves an item whose `value` counts
/// those that follow, then one for the format, and one for each lane of each argument.
/// Mirrors src/compiler/builtins/launch/printf.cl.
struct PrintfItem {
  static constexpr std::uint32_t no_string = 0xffff'ffff;
  /// The items that one launch has room for. The one after them is set if a call found no room.
  static constexpr std::size_t capacity = std::size_t{1} << 19;

  /// For a pointer into a constant string: its index in the program's `printf_strings`.
  std::uint32_t string;
  std::uint32_t offset_in_string;
  /// An integer with its sign extended, an address, or the bits of a double.
  std::uint64_t value;
};

}  // namespace gpx::backend
