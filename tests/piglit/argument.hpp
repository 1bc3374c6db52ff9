#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <gpx/parameter.hpp>

namespace gpx::piglit {

/// An `arg_in` or `arg_out` line, such as "0 buffer float4[2] repeat 1 2 tolerance 4 ulp".
struct Argument {
  explicit Argument(const std::string& line);

  /// The first difference from `bytes` beyond the tolerance; empty if there is none.
  [[nodiscard]] std::string mismatch(std::span<const std::byte> actual) const;

  std::size_t index = 0;
  ParameterKind kind = ParameterKind::value;
  Parameter element;
  /// As the device holds them, in which three lanes take the room of four.
  std::vector<std::byte> bytes;
  bool is_null = false;
  /// What follows the values, such as `tolerance` or `image_width`.
  std::map<std::string, std::string> properties;
  bool counts_ulp = false;
};

}  // namespace gpx::piglit
