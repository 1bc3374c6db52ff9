#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>

#include <gpx/image_format.hpp>
#include <gpx/parameter.hpp>

/// Scalars and pixels whose type is known only at run time.
namespace gpx::workloads {

/// Holds every value of every scalar type.
using Number = long double;

/// Calls `use` with a value of the C++ type. An unknown type is a byte.
auto with_type(ScalarType type, const auto& use) {
  using enum ScalarType;
  switch (type) {
    case int8:
      return use(std::int8_t{});
    case int16:
      return use(std::int16_t{});
    case uint16:
      return use(std::uint16_t{});
    case int32:
      return use(std::int32_t{});
    case uint32:
      return use(std::uint32_t{});
    case int64:
      return use(std::int64_t{});
    case uint64:
      return use(std::uint64_t{});
    case float16:
      return use(_Float16{});
    case float32:
      return use(float{});
    case float64:
      return use(double{});
    default:
      return use(std::uint8_t{});
  }
}

/// Reads a value that need not be aligned.
template <class T>
T read_at(std::span<const std::byte> bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, &bytes[offset], sizeof(value));
  return value;
}

template <class T>
void write_at(std::span<std::byte> bytes, std::size_t offset, T value) {
  std::memcpy(&bytes[offset], &value, sizeof(value));
}

/// Reads the scalar at `index`. An unknown type is read as bytes.
Number load(ScalarType type, std::span<const std::byte> bytes, std::size_t index);
/// Writes the scalar at `index`. For an integer type, `value` must be in range.
void store(ScalarType type, std::span<std::byte> bytes, std::size_t index, Number value);

std::pair<Number, Number> range_of_integer(ScalarType type);

/// The shortest text that reads back as the same value of the type.
std::string to_text(ScalarType type, Number value);

/// The index of the first byte that differs, in two spans of one size.
std::optional<std::size_t> first_difference(std::span<const std::byte> left,
                                            std::span<const std::byte> right);

struct Channel {
  ScalarType scalar;
  /// For a normalised channel, the stored value that kernels read as 1. Otherwise 0.
  int one;
};
Channel channel_of(ChannelType type);

/// The reverse of `to_string`. Throws InvalidArgument with what is valid.
ImageFormat parse_image_format(const std::string& name);

}  // namespace gpx::workloads
