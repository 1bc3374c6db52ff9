// The fields are those of ROCr's image/resource_ai.h and image/resource_gfx11.h.
#include "surface.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace amd_sim {
namespace {

enum ImageType { line = 8, plane = 9, volume = 10, line_array = 12, plane_array = 13 };

// A channel select is one of these, or 4 plus the number of a channel in memory.
constexpr unsigned select_one = 1;
constexpr unsigned select_first_channel = 4;

}  // namespace

Surface::Surface(Target target, ImageDescriptor descriptor)
    : base_{(descriptor[0] | std::uint64_t{bit_field(descriptor[1], 0, 8)} << 32U) << 8U} {
  const bool is_gfx11 = target == Target::gfx1100;
  const unsigned width =
      1 + (is_gfx11 ? bit_field(descriptor[1], 30, 2) | bit_field(descriptor[2], 0, 12) << 2U
                    : bit_field(descriptor[2], 0, 14));
  const unsigned height = 1 + bit_field(descriptor[2], 14, 14);
  const unsigned depth = 1 + bit_field(descriptor[4], 0, 13);
  const unsigned type = bit_field(descriptor[3], 28, 4);
  switch (type) {
    case line:
      coordinates_ = 1;
      extent_ = {width, 1, 1};
      break;
    case plane:
    case line_array:
      coordinates_ = 2;
      extent_ = {width, type == plane ? height : depth, 1};
      break;
    case volume:
    case plane_array:
      coordinates_ = 3;
      extent_ = {width, height, depth};
      break;
    default:
      throw Fault{"an image descriptor has the unknown type " + std::to_string(type)};
  }
  is_array_ = type == line_array || type == plane_array;
  format_ = is_gfx11
                ? Format::of_gfx11(bit_field(descriptor[1], 20, 8))
                : Format::of_gfx9(bit_field(descriptor[1], 20, 6), bit_field(descriptor[1], 26, 4));

  row_pixels_ = width;
  // gfx11 keeps the pitch in the bits that hold the depth of other types.
  const bool is_linear = bit_field(descriptor[3], 20, 5) == 0;
  if (is_linear && (!is_gfx11 || type == plane)) {
    const unsigned pitch =
        1 + (is_gfx11 ? bit_field(descriptor[4], 0, 14) : bit_field(descriptor[4], 13, 16));
    row_pixels_ = std::max(width, pitch);
  }
  read_selects(descriptor[3]);
}

Surface::Surface(Target target, BufferDescriptor descriptor)
    : base_{descriptor[0] | std::uint64_t{bit_field(descriptor[1], 0, 16)} << 32U},
      format_{target == Target::gfx1100 ? Format::of_gfx11(bit_field(descriptor[3], 12, 6))
                                        : Format::of_gfx9(bit_field(descriptor[3], 15, 4),
                                                          bit_field(descriptor[3], 12, 3))},
      coordinates_{1},
      extent_{descriptor[2], 1, 1} {
  if (bit_field(descriptor[1], 16, 14) != format_.pixel_size()) {
    throw Fault{"a buffer's stride is not the size of its format"};
  }
  read_selects(descriptor[3]);
}

void Surface::read_selects(std::uint32_t word) {
  for (unsigned channel = 0; channel < 4; ++channel) {
    selects_.at(channel) = bit_field(word, 3 * channel, 3);
  }
}

std::byte* Surface::pixel(Memory& memory, const Position& at) const {
  std::array<std::uint64_t, 3> inside{};
  for (unsigned axis = 0; axis < coordinates_; ++axis) {
    if (at.at(axis) < 0 || std::cmp_greater_equal(at.at(axis), extent_.at(axis))) {
      return nullptr;
    }
    inside.at(axis) = static_cast<std::uint64_t>(at.at(axis));
  }
  const std::uint64_t index = inside[0] + row_pixels_ * (inside[1] + extent_[1] * inside[2]);
  return memory.translate(base_ + index * format_.pixel_size(), format_.pixel_size());
}

Texel Surface::load(Memory& memory, const Position& at) const {
  const std::byte* source = pixel(memory, at);
  const Texel channels = source != nullptr ? format_.unpack(source) : Texel{};
  Texel texel{};
  for (unsigned index = 0; index < 4; ++index) {
    const unsigned select = selects_.at(index);
    if (select >= select_first_channel) {
      texel.at(index) = channels.at(select - select_first_channel);
    } else if (select == select_one) {
      texel.at(index) = format_.is_integer() ? 1 : std::bit_cast<std::uint32_t>(1.0F);
    }
  }
  return texel;
}

void Surface::store(Memory& memory, const Position& at, const Texel& texel) const {
  Texel channels{};
  // Backwards, so that the first of several registers that select one channel wins.
  for (unsigned index = 4; index-- > 0;) {
    if (selects_.at(index) >= select_first_channel) {
      channels.at(selects_.at(index) - select_first_channel) = texel.at(index);
    }
  }
  if (std::byte* destination = pixel(memory, at)) {
    format_.pack(channels, destination);
  }
}

Texel load_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                 std::array<std::uint32_t, 3> at) {
  return Surface{target, descriptor}.load(memory, {at[0], at[1], at[2]});
}

void store_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                 std::array<std::uint32_t, 3> at, const Texel& texel) {
  Surface{target, descriptor}.store(memory, {at[0], at[1], at[2]}, texel);
}

Texel load_element(Target target, Memory& memory, BufferDescriptor descriptor,
                   std::uint32_t index) {
  return Surface{target, descriptor}.load(memory, {index});
}

void store_element(Target target, Memory& memory, BufferDescriptor descriptor, std::uint32_t index,
                   const Texel& texel) {
  Surface{target, descriptor}.store(memory, {index}, texel);
}

unsigned coordinate_count(Target target, ImageDescriptor descriptor) {
  return Surface{target, descriptor}.coordinates();
}

bool is_layer(Target target, ImageDescriptor descriptor, unsigned axis) {
  return Surface{target, descriptor}.is_layer(axis);
}

Texel image_size(Target target, ImageDescriptor descriptor) {
  const auto [width, height, depth] = Surface{target, descriptor}.extent();
  return {width, height, depth, 1};
}

}  // namespace amd_sim
