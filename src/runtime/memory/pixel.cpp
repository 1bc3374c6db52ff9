#include "src/runtime/memory/pixel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include <gpx/error.hpp>

namespace gpx {
namespace {

struct ChannelTraits {
  std::string_view name;
  std::size_t bytes;
  std::string_view color;
  /// The range of the stored integer; 0 for a float.
  std::int64_t least;
  std::int64_t most;
};

/// In the order of ChannelType.
constexpr auto channel_traits = std::to_array<ChannelTraits>({
    {"unorm8", 1, "float4", 0, 255},
    {"unorm16", 2, "float4", 0, 65535},
    {"snorm8", 1, "float4", -127, 127},
    {"snorm16", 2, "float4", -32767, 32767},
    {"float16", 2, "float4", 0, 0},
    {"float32", 4, "float4", 0, 0},
    {"uint8", 1, "uint4", 0, UINT8_MAX},
    {"uint16", 2, "uint4", 0, UINT16_MAX},
    {"uint32", 4, "uint4", 0, UINT32_MAX},
    {"int8", 1, "int4", INT8_MIN, INT8_MAX},
    {"int16", 2, "int4", INT16_MIN, INT16_MAX},
    {"int32", 4, "int4", INT32_MIN, INT32_MAX},
});

const ChannelTraits& traits_of(const ImageFormat& format) {
  const auto index = static_cast<std::size_t>(format.type);
  if (index >= channel_traits.size() ||
      std::ranges::count(detail::channel_orders, format.channels) == 0) {
    throw InvalidArgument{
        "an image format must have one of gpx::Channels and one of gpx::ChannelType"};
  }
  return channel_traits.at(index);
}

struct Channel {
  std::uint32_t stored;
  std::uint32_t color;
};

Channel to_channel(const ChannelTraits& traits, std::int64_t value) {
  const auto bits = static_cast<std::uint32_t>(std::clamp(value, traits.least, traits.most));
  return {bits, bits};
}

Channel to_channel(const ChannelTraits& traits, float value) {
  if (traits.bytes == sizeof(float)) {
    return {std::bit_cast<std::uint32_t>(value), std::bit_cast<std::uint32_t>(value)};
  }
  if (traits.most == 0) {
    const auto half = static_cast<_Float16>(value);
    return {std::bit_cast<std::uint16_t>(half),
            std::bit_cast<std::uint32_t>(static_cast<float>(half))};
  }
  const auto scale = static_cast<float>(traits.most);
  const auto steps =
      std::isnan(value)
          ? 0
          : std::rint(std::clamp(value * scale, static_cast<float>(traits.least), scale));
  // PoCL truncates, so move a quarter of a step away from zero: both ways then give one value.
  const auto nudged = std::clamp((steps + std::copysign(0.25F, steps)) / scale, -1.0F, 1.0F);
  return {static_cast<std::uint32_t>(static_cast<std::int32_t>(steps)),
          std::bit_cast<std::uint32_t>(nudged)};
}

template <class Lane, class Color>
detail::Pixel encode(const ImageFormat& format, const Color& color, std::string_view type) {
  const auto& traits = traits_of(format);
  if (type != traits.color) {
    throw InvalidArgument{fmt::format("the colour is a {}, but a {} image takes a {}", type,
                                      to_string(format), traits.color)};
  }
  const auto channels = format.channel_count();
  detail::Pixel pixel{.size = traits.bytes * channels};
  const auto mask = ~std::uint32_t{0} >> (32 - (8 * traits.bytes));
  __uint128_t bits = 0;
  for (std::size_t lane = 0; lane < pixel.color.size(); ++lane) {
    const auto channel = to_channel(traits, Lane{color[lane]});
    if (lane < channels) {
      const auto place = format.channels == Channels::bgra && lane != 3 ? 2 - lane : lane;
      bits |= __uint128_t{channel.stored & mask} << (8 * traits.bytes * place);
    }
    pixel.color.at(lane) = channel.color;
  }
  for (auto filled = pixel.size; filled < sizeof(bits); filled *= 2) {
    bits |= bits << (8 * filled);
  }
  pixel.bytes = std::bit_cast<decltype(pixel.bytes)>(bits);
  return pixel;
}

}  // namespace

std::size_t ImageFormat::channel_count() const {
  return channels == Channels::bgra ? 4 : static_cast<std::size_t>(channels);
}

std::size_t ImageFormat::pixel_bytes() const {
  return traits_of(*this).bytes * channel_count();
}

std::string to_string(const ImageFormat& format) {
  const auto type = traits_of(format).name;
  const std::string_view order = format.channels == Channels::bgra ? "bgra" : "rgba";
  return fmt::format("{}-{}", order.substr(0, format.channel_count()), type);
}

detail::Pixel detail::to_pixel(const ImageFormat& format, const float4& color) {
  return encode<float>(format, color, "float4");
}

detail::Pixel detail::to_pixel(const ImageFormat& format, const int4& color) {
  return encode<std::int64_t>(format, color, "int4");
}

detail::Pixel detail::to_pixel(const ImageFormat& format, const uint4& color) {
  return encode<std::int64_t>(format, color, "uint4");
}

}  // namespace gpx
