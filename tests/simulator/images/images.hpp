// What the image instructions do, once their operands are decoded.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "../machine.hpp"

namespace amd_sim {

// Four channels as registers hold them: floats, unless the image's format is an integer one.
using Texel = std::array<std::uint32_t, 4>;
using ImageDescriptor = std::span<const std::uint32_t, 8>;
using BufferDescriptor = std::span<const std::uint32_t, 4>;
using SamplerDescriptor = std::span<const std::uint32_t, 4>;

// The coordinates beyond coordinate_count are ignored. Outside the image, a load gives zeros and
// a store does nothing.
Texel load_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                 std::array<std::uint32_t, 3> at);
void store_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                 std::array<std::uint32_t, 3> at, const Texel& texel);
Texel sample_texel(Target target, Memory& memory, ImageDescriptor descriptor,
                   SamplerDescriptor sampler, std::array<float, 3> at);

// A buffer with a format is a 1D image without a sampler.
Texel load_element(Target target, Memory& memory, BufferDescriptor descriptor, std::uint32_t index);
void store_element(Target target, Memory& memory, BufferDescriptor descriptor, std::uint32_t index,
                   const Texel& texel);

// An array's layer counts as a coordinate.
unsigned coordinate_count(Target target, ImageDescriptor descriptor);
bool is_layer(Target target, ImageDescriptor descriptor, unsigned axis);

// The extent along each coordinate, and then the number of mipmap levels.
Texel image_size(Target target, ImageDescriptor descriptor);

}  // namespace amd_sim
