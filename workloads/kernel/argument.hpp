#pragma once

#include <optional>
#include <string>

#include <gpx/range.hpp>
#include <gpx/sampler.hpp>

#include "workloads/kernel/array.hpp"

namespace gpx::workloads::kernel {

/// One `--arg`, on the host.
struct Argument {
  ParameterKind kind = ParameterKind::unknown;
  /// A value, or the input of a buffer or an image. Empty for a null buffer.
  Array data{};
  std::size_t local_bytes = 0;
  Sampler sampler{};
  ImageFormat format{};
  Range image_size{};
};

/// Throws InvalidArgument with the cause, also for an array of more than `max_bytes`.
Argument parse_argument(const std::string& text, const Parameter& parameter, std::uint64_t seed,
                        std::size_t max_bytes);

/// "X[,Y[,Z]]" or "XxYxZ". `what` names it in an error.
std::vector<std::uint64_t> parse_extents(const std::string& text, const std::string& what,
                                         bool may_be_zero = false);

Range to_range(const std::vector<std::uint64_t>& extents);

}  // namespace gpx::workloads::kernel
