#pragma once

#include <span>
#include <string>
#include <string_view>

#include "workloads/kernel/data/array.hpp"

/// NumPy's array files.
namespace gpx::workloads::kernel {

/// Gives the array in C order and little-endian, as scalars or structs. A complex number is a
/// vector of two lanes, and a string is bytes. Throws InvalidArgument, with `name`.
Array parse_npy(std::string_view contents, const std::string& name);

/// The file for `bytes`, which hold items of the type's struct or scalar in that shape.
std::string format_npy(const Type& type, const std::vector<std::size_t>& shape,
                       std::span<const std::byte> bytes);

}  // namespace gpx::workloads::kernel
