#include "workloads/common/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads {
Number load(ScalarType type, std::span<const std::byte> bytes, std::size_t index) {
  return with_type(type, [&](auto value) {
    return static_cast<Number>(read_at<decltype(value)>(bytes, index * sizeof(value)));
  });
}

void store(ScalarType type, std::span<std::byte> bytes, std::size_t index, Number value) {
  with_type(type, [&](auto stored) {
    write_at(bytes, index * sizeof(stored), static_cast<decltype(stored)>(value));
  });
}

std::pair<Number, Number> range_of_integer(ScalarType type) {
  using enum ScalarType;
  const auto count = std::ldexp(Number{1}, static_cast<int>(8 * backend::size_of(type)));
  const bool is_signed = type == int8 || type == int16 || type == int32 || type == int64;
  return is_signed ? std::pair{-count / 2, (count / 2) - 1} : std::pair{Number{0}, count - 1};
}

std::string to_text(ScalarType type, Number value) {
  if (!backend::is_floating_point(type)) {
    return value < 0 ? std::to_string(static_cast<std::int64_t>(value))
                     : std::to_string(static_cast<std::uint64_t>(value));
  }
  return type == ScalarType::float64 ? fmt::format("{}", static_cast<double>(value))
                                     : fmt::format("{}", static_cast<float>(value));
}

std::optional<std::size_t> first_difference(std::span<const std::byte> left,
                                            std::span<const std::byte> right) {
  if (std::memcmp(left.data(), right.data(), left.size()) == 0) {
    return std::nullopt;
  }
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

Channel channel_of(ChannelType type) {
  using enum ScalarType;
  constexpr std::array channels{Channel{uint8, 255},   Channel{uint16, 65535}, Channel{int8, 127},
                                Channel{int16, 32767}, Channel{float16, 0},    Channel{float32, 0},
                                Channel{uint8, 0},     Channel{uint16, 0},     Channel{uint32, 0},
                                Channel{int8, 0},      Channel{int16, 0},      Channel{int32, 0}};
  return channels.at(static_cast<std::size_t>(type));
}

ImageFormat parse_image_format(const std::string& name) {
  std::vector<std::string> types;
  for (int type = 0; type <= static_cast<int>(ChannelType::int32); ++type) {
    for (const auto channels : {Channels::r, Channels::rg, Channels::rgba, Channels::bgra}) {
      if (const ImageFormat format{channels, static_cast<ChannelType>(type)};
          to_string(format) == name) {
        return format;
      }
    }
    types.emplace_back(
        base::after(to_string(ImageFormat{Channels::r, static_cast<ChannelType>(type)}), "-"));
  }
  throw InvalidArgument{
      fmt::format("unknown pixel format {}; use r-, rg-, rgba- or bgra- with one of {}",
                  base::quote(name), base::join(types))};
}

}  // namespace gpx::workloads
