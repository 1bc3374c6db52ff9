#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpx/parameter.hpp>

/// NumPy's array files, in C order and little-endian.
namespace gpx::workloads::kernel {

struct Npy {
  ScalarType scalar = ScalarType::unknown;
  std::vector<std::size_t> shape{};
  std::string_view data{};
};

/// The data lies in `contents`. A complex number is two scalars, and a bool a byte. Throws
/// InvalidArgument, with `name`, for anything else.
Npy parse_npy(std::string_view contents, const std::string& name);

std::string format_npy(const Npy& array);

}  // namespace gpx::workloads::kernel
