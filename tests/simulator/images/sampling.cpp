// Addressing and filtering. gfx9 and gfx11 agree on the sampler's fields that are read here.
#include <algorithm>
#include <bit>
#include <cmath>

#include "images.hpp"
#include "surface.hpp"

namespace amd_sim {
namespace {

enum WrapMode { repeat = 0, mirror = 1, clamp_to_edge = 2, clamp_to_border = 6 };

// The hardware holds a position in fixed point, with eight bits below the texel.
constexpr std::int64_t steps_per_texel = 256;

std::int64_t modulo(std::int64_t value, std::int64_t period) {
  return (value % period + period) % period;
}

// The result lies outside the image where the border is meant, which is transparent black.
std::int64_t wrapped(std::int64_t index, std::int64_t extent, unsigned mode) {
  switch (mode) {
    case repeat:
      return modulo(index, extent);
    case mirror: {
      const std::int64_t phase = modulo(index, 2 * extent);
      return phase < extent ? phase : 2 * extent - 1 - phase;
    }
    case clamp_to_edge:
      return std::clamp<std::int64_t>(index, 0, extent - 1);
    case clamp_to_border:
      return index;
    default:
      throw Fault{"a sampler has the unknown wrap mode " + std::to_string(mode)};
  }
}

std::int64_t rounded(double value) {
  constexpr double limit = 0x1p60;
  return std::isnan(value) ? 0 : std::llrint(std::clamp(value, -limit, limit));
}

// The two texels that a coordinate falls between, and the share of the second.
struct Taps {
  std::array<std::int64_t, 2> index{};
  double share = 0;
};

Taps taps_along(const Surface& image, SamplerDescriptor sampler, unsigned axis, float coordinate) {
  const std::int64_t extent = image.extent().at(axis);
  if (image.is_layer(axis)) {
    return {.index = {wrapped(rounded(coordinate), extent, clamp_to_edge)}};
  }
  const bool is_normalised = bit_field(sampler[0], 15, 1) == 0;
  const bool is_linear = bit_field(sampler[2], 20, 2) != 0 && !image.format().is_integer();
  const unsigned mode = bit_field(sampler[0], 3 * axis, 3);

  const auto scale = static_cast<double>((is_normalised ? extent : 1) * steps_per_texel);
  const std::int64_t steps = rounded(coordinate * scale) - (is_linear ? steps_per_texel / 2 : 0);
  const std::int64_t fraction = modulo(steps, steps_per_texel);
  const std::int64_t first = (steps - fraction) / steps_per_texel;
  return {{wrapped(first, extent, mode), wrapped(first + 1, extent, mode)},
          is_linear ? static_cast<double>(fraction) / steps_per_texel : 0};
}

}  // namespace

Texel sample_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                   SamplerDescriptor sampler, std::array<float, 3> at) {
  const Surface image{target, descriptor};
  std::array<Taps, 3> taps{};
  for (unsigned axis = 0; axis < image.coordinates(); ++axis) {
    taps.at(axis) = taps_along(image, sampler, axis, at.at(axis));
  }

  std::array<double, 4> sum{};
  for (unsigned corner = 0; corner < 8; ++corner) {
    Surface::Position position{};
    double weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned side = bit_field(corner, axis, 1);
      position.at(axis) = taps.at(axis).index.at(side);
      weight *= side == 1 ? taps.at(axis).share : 1 - taps.at(axis).share;
    }
    // One texel alone is passed on bit for bit, as integers must be.
    if (weight == 1) {
      return image.load(memory, position);
    }
    if (weight > 0) {
      const auto values = std::bit_cast<std::array<float, 4>>(image.load(memory, position));
      std::ranges::transform(sum, values, sum.begin(),
                             [&](double so_far, float value) { return so_far + weight * value; });
    }
  }
  Texel texel{};
  std::ranges::transform(sum, texel.begin(), [](double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  });
  return texel;
}

}  // namespace amd_sim
