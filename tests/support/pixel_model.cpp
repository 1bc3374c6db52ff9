#include "tests/support/pixel_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <gpx/testing/values.hpp>

namespace gpx::test {
namespace {

template <class T>
double load(const std::uint8_t* from) {
  T value{};
  std::memcpy(&value, from, sizeof(value));
  return static_cast<double>(value);
}

double channel_at(ChannelType type, const std::uint8_t* from) {
  switch (type) {
    case ChannelType::unorm8:
      return load<std::uint8_t>(from) / 255;
    case ChannelType::unorm16:
      return load<std::uint16_t>(from) / 65535;
    case ChannelType::snorm8:
      return std::max(load<std::int8_t>(from) / 127, -1.0);
    case ChannelType::snorm16:
      return std::max(load<std::int16_t>(from) / 32767, -1.0);
    case ChannelType::float16:
      return load<_Float16>(from);
    case ChannelType::float32:
      return load<float>(from);
    case ChannelType::uint8:
      return load<std::uint8_t>(from);
    case ChannelType::uint16:
      return load<std::uint16_t>(from);
    case ChannelType::uint32:
      return load<std::uint32_t>(from);
    case ChannelType::int8:
      return load<std::int8_t>(from);
    case ChannelType::int16:
      return load<std::int16_t>(from);
    default:
      return load<std::int32_t>(from);
  }
}

template <class T>
void set_floats(std::vector<std::uint8_t>& bytes) {
  auto* to = bytes.data();
  for (const float value : testing::random_values<float>(bytes.size() / sizeof(T), 1, -2, 2)) {
    const auto narrow = static_cast<T>(value);
    to = static_cast<std::uint8_t*>(mempcpy(to, &narrow, sizeof(narrow)));
  }
}

/// The image's endless continuation.
long wrap(AddressMode mode, long index, long size) {
  const auto within = [&](long period) { return ((index % period) + period) % period; };
  switch (mode) {
    case AddressMode::edge:
      return std::clamp(index, 0L, size - 1);
    case AddressMode::repeat:
      return within(size);
    case AddressMode::mirror:
      return std::min(within(2 * size), (2 * size) - 1 - within(2 * size));
    default:
      return index;
  }
}

}  // namespace

ColorKind kind_of(const ImageFormat& format) {
  if (format.type <= ChannelType::float32) {
    return ColorKind::real;
  }
  return format.type <= ChannelType::uint32 ? ColorKind::unsigned_integer
                                            : ColorKind::signed_integer;
}

ModelImage::ModelImage(const Range& range, const ImageFormat& image_format, bool has_layers)
    : dimensions{range.dimensions() - (has_layers ? 1 : 0)},
      size{static_cast<long>(range[0]), std::max(static_cast<long>(range[1]), 1L),
           std::max(static_cast<long>(range[2]), 1L)},
      format{image_format},
      bytes{testing::random_values<std::uint8_t>(
          static_cast<std::size_t>(size[0] * size[1] * size[2]) * format.pixel_bytes(), 1)} {
  if (format.type == ChannelType::float16) {
    set_floats<_Float16>(bytes);
  } else if (format.type == ChannelType::float32) {
    set_floats<float>(bytes);
  }
}

Color ModelImage::pixel(std::array<long, 3> at) const {
  Color color{0, 0, 0, format.channel_count() == 4 ? 0.0 : 1.0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (at.at(axis) < 0 || at.at(axis) >= size.at(axis)) {
      return color;
    }
  }
  const auto channels = format.channel_count();
  const auto index = static_cast<std::size_t>(at[0] + (size[0] * (at[1] + (size[1] * at[2]))));
  for (std::size_t lane = 0; lane < channels; ++lane) {
    color.at(lane) = channel_at(
        format.type, &bytes.at(((index * channels) + lane) * format.pixel_bytes() / channels));
  }
  if (format.channels == Channels::bgra) {
    std::swap(color[0], color[2]);
  }
  return color;
}

Color ModelImage::sample(const Sampler& sampler, const Point& at) const {
  const bool is_linear = sampler.filter == FilterMode::linear;
  Color sum{};
  for (unsigned corner = 0; corner < (is_linear ? 1U << dimensions : 1U); ++corner) {
    std::array<long, 3> index{};
    if (dimensions < index.size()) {
      index.at(dimensions) = std::clamp(std::lrint(at.at(dimensions)), 0L, size.at(dimensions) - 1);
    }
    double weight = 1;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      const auto scale = static_cast<double>(sampler.normalized_coordinates ? size.at(axis) : 1);
      const auto place = (at.at(axis) * scale) - (is_linear ? 0.5 : 0);
      const auto neighbour = std::floor(place) + ((corner >> axis) % 2);
      index.at(axis) = wrap(sampler.address, static_cast<long>(neighbour), size.at(axis));
      weight *= is_linear ? 1 - std::abs(place - neighbour) : 1;
    }
    std::ranges::transform(sum, pixel(index), sum.begin(),
                           [&](double total, double lane) { return total + (weight * lane); });
  }
  return sum;
}

}  // namespace gpx::test
