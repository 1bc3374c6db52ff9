// An image as its descriptor gives it.
#pragma once

#include <array>
#include <cstdint>

#include "format.hpp"
#include "images.hpp"

namespace amd_sim {

inline unsigned bit_field(std::uint32_t word, unsigned first, unsigned count) {
  return word >> first & ((1U << count) - 1);
}

// Tiling is ignored: the host never reads a tiled image directly, so plain rows serve.
class Surface {
 public:
  using Position = std::array<std::int64_t, 3>;

  Surface(Target target, ImageDescriptor descriptor);
  Surface(Target target, BufferDescriptor descriptor);

  [[nodiscard]] unsigned coordinates() const { return coordinates_; }
  [[nodiscard]] bool is_layer(unsigned axis) const { return is_array_ && axis + 1 == coordinates_; }
  [[nodiscard]] const std::array<std::uint32_t, 3>& extent() const { return extent_; }
  [[nodiscard]] const Format& format() const { return format_; }

  [[nodiscard]] Texel load(Memory& memory, const Position& at) const;
  void store(Memory& memory, const Position& at, const Texel& texel) const;

 private:
  void read_selects(std::uint32_t word);
  // Null outside the image.
  std::byte* pixel(Memory& memory, const Position& at) const;

  std::uint64_t base_ = 0;
  Format format_;
  unsigned coordinates_ = 0;
  bool is_array_ = false;
  std::array<std::uint32_t, 3> extent_{};
  std::uint64_t row_pixels_ = 0;
  std::array<unsigned, 4> selects_{};
};

}  // namespace amd_sim
