// The codes are those of ROCr's image/resource_ai.h and image/resource_gfx11.h.
#include "format.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

namespace amd_sim {
namespace {

struct Layout {
  unsigned gfx9_data_format;
  std::array<unsigned, 4> channel_bits;
  // gfx11's codes for the numbers of `gfx11_numbers`, or 0.
  std::array<unsigned, 6> gfx11_codes;
};

constexpr std::array gfx11_numbers{Number::unorm, Number::snorm,    Number::uint,
                                   Number::sint,  Number::floating, Number::srgb};

constexpr std::array layouts{Layout{1, {8}, {1, 2, 5, 6, 0, 64}},
                             Layout{2, {16}, {7, 8, 11, 12, 13}},
                             Layout{3, {8, 8}, {14, 15, 18, 19, 0, 65}},
                             Layout{4, {32}, {0, 0, 20, 21, 22}},
                             Layout{5, {16, 16}, {23, 24, 27, 28, 29}},
                             Layout{9, {10, 10, 10, 2}, {36, 37, 40, 41}},
                             Layout{10, {8, 8, 8, 8}, {42, 43, 46, 47, 0, 66}},
                             Layout{11, {32, 32}, {0, 0, 48, 49, 50}},
                             Layout{12, {16, 16, 16, 16}, {51, 52, 55, 56, 57}},
                             Layout{14, {32, 32, 32, 32}, {0, 0, 61, 62, 63}},
                             Layout{16, {5, 6, 5}, {68}},
                             Layout{17, {5, 5, 5, 1}, {69}}};

// No channel of any layout straddles two of these words.
using PixelWords = std::array<std::uint32_t, 4>;

std::uint32_t largest_unsigned(unsigned bits) {
  return ~std::uint32_t{0} >> (32 - bits);
}

std::int32_t sign_extended(std::uint32_t value, unsigned bits) {
  return static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits);
}

// Only the colours of an sRGB pixel are on its curve.
Number number_of_channel(Number number, std::size_t channel) {
  return number == Number::srgb && channel == 3 ? Number::unorm : number;
}

float linear_of_srgb(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float srgb_of_linear(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

std::uint32_t to_register(std::uint32_t stored, unsigned bits, Number number) {
  const auto bits_of = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  const auto scale =
      static_cast<float>(largest_unsigned(bits) >> (number == Number::snorm ? 1 : 0));
  switch (number) {
    case Number::unorm:
      return bits_of(static_cast<float>(stored) / scale);
    case Number::srgb:
      return bits_of(linear_of_srgb(static_cast<float>(stored) / scale));
    case Number::snorm:
      return bits_of(std::max(static_cast<float>(sign_extended(stored, bits)) / scale, -1.0F));
    case Number::sint:
      return static_cast<std::uint32_t>(sign_extended(stored, bits));
    case Number::floating:
      return bits == 32 ? stored
                        : bits_of(std::bit_cast<_Float16>(static_cast<std::uint16_t>(stored)));
    case Number::uint:
      break;
  }
  return stored;
}

std::uint32_t quantised(float value, float lowest, std::uint32_t scale) {
  const double clamped = std::isnan(value) ? 0 : std::clamp(value, lowest, 1.0F);
  return static_cast<std::uint32_t>(std::lrint(clamped * scale));
}

// Integers saturate: AMD compiles write_imageui to a bare store, and OpenCL demands saturation.
std::uint32_t to_stored(std::uint32_t value, unsigned bits, Number number) {
  const auto real = std::bit_cast<float>(value);
  const std::uint32_t largest = largest_unsigned(bits);
  switch (number) {
    case Number::unorm:
      return quantised(real, 0, largest);
    case Number::srgb:
      return quantised(srgb_of_linear(real), 0, largest);
    case Number::snorm:
      return quantised(real, -1, largest / 2);
    case Number::sint: {
      const auto highest = static_cast<std::int32_t>(largest / 2);
      return static_cast<std::uint32_t>(
          std::clamp(static_cast<std::int32_t>(value), -highest - 1, highest));
    }
    case Number::floating:
      return bits == 32 ? value : std::bit_cast<std::uint16_t>(static_cast<_Float16>(real));
    case Number::uint:
      break;
  }
  return std::min(value, largest);
}

}  // namespace

Format Format::of_gfx9(unsigned data_format, unsigned number_format) {
  const auto* layout = std::ranges::find(layouts, data_format, &Layout::gfx9_data_format);
  const auto* number = std::ranges::find(gfx11_numbers, number_format,
                                         [](Number known) { return static_cast<unsigned>(known); });
  if (layout == layouts.end() || number == gfx11_numbers.end()) {
    throw Fault{"an image has the unknown data format " + std::to_string(data_format) +
                " with number format " + std::to_string(number_format)};
  }
  return {layout->channel_bits, *number};
}

Format Format::of_gfx11(unsigned code) {
  for (const auto& layout : layouts) {
    for (std::size_t index = 0; index < gfx11_numbers.size(); ++index) {
      if (code != 0 && layout.gfx11_codes.at(index) == code) {
        return {layout.channel_bits, gfx11_numbers.at(index)};
      }
    }
  }
  throw Fault{"an image has the unknown format " + std::to_string(code)};
}

std::uint64_t Format::pixel_size() const {
  return std::reduce(channel_bits.begin(), channel_bits.end()) / 8;
}

Texel Format::unpack(const std::byte* pixel) const {
  PixelWords words{};
  std::memcpy(words.data(), pixel, pixel_size());
  Texel channels{};
  unsigned position = 0;
  for (std::size_t channel = 0; channel < 4 && channel_bits.at(channel) != 0; ++channel) {
    const unsigned bits = channel_bits.at(channel);
    const std::uint32_t stored = words.at(position / 32) >> position % 32 & largest_unsigned(bits);
    channels.at(channel) = to_register(stored, bits, number_of_channel(number, channel));
    position += bits;
  }
  return channels;
}

void Format::pack(const Texel& channels, std::byte* pixel) const {
  PixelWords words{};
  unsigned position = 0;
  for (std::size_t channel = 0; channel < 4 && channel_bits.at(channel) != 0; ++channel) {
    const unsigned bits = channel_bits.at(channel);
    const auto stored = to_stored(channels.at(channel), bits, number_of_channel(number, channel));
    words.at(position / 32) |= (stored & largest_unsigned(bits)) << position % 32;
    position += bits;
  }
  std::memcpy(pixel, words.data(), pixel_size());
}

}  // namespace amd_sim
