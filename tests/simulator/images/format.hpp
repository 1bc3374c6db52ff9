// Pixel formats, and the conversions between a pixel in memory and a texel in registers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "images.hpp"

namespace amd_sim {

// The values are gfx9's number formats.
enum class Number { unorm = 0, snorm = 1, uint = 4, sint = 5, floating = 7, srgb = 9 };

struct Format {
  std::array<unsigned, 4> channel_bits{};  // From the lowest bit; 0 for a channel that is absent.
  Number number = Number::unorm;

  // Both throw Fault for a format that neither OpenCL nor HIP makes.
  static Format of_gfx9(unsigned data_format, unsigned number_format);
  static Format of_gfx11(unsigned code);

  [[nodiscard]] std::uint64_t pixel_size() const;
  [[nodiscard]] bool is_integer() const { return number == Number::uint || number == Number::sint; }

  [[nodiscard]] Texel unpack(const std::byte* pixel) const;
  void pack(const Texel& channels, std::byte* pixel) const;
};

}  // namespace amd_sim
