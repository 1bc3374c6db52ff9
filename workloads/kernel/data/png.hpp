#pragma once

#include <span>
#include <string>
#include <string_view>

#include "workloads/kernel/data/array.hpp"

namespace gpx::workloads::kernel {

/// The stored samples, with no gamma applied, as uchar or ushort in the shape (height, width,
/// channels). For four channels, grey becomes colour and a missing alpha is opaque. Throws
/// InvalidArgument, with `name`, for a damaged file or one of another size or other channels.
Array parse_png(std::string_view contents, const std::string& name, std::size_t width,
                std::size_t height, std::size_t channels);

/// `pixel` is uchar or ushort, of one, two or four lanes: grey, grey and alpha, or RGBA.
std::string format_png(const Type& pixel, std::size_t width, std::size_t height,
                       std::span<const std::byte> bytes);

}  // namespace gpx::workloads::kernel
