#pragma once

#include <string>
#include <string_view>

#include "workloads/kernel/data/type.hpp"

namespace gpx::workloads::kernel {

enum class FileFormat { raw, npy, png };

/// Knows a file by its first bytes. Throws InvalidArgument for a format that would be misread as
/// raw elements of the type.
FileFormat format_of_contents(std::string_view contents, const std::string& name, const Type& type);

/// The format that a name promises. Throws InvalidArgument if gpx does not write it.
FileFormat format_of_name(const std::string& name, const Type& type);

}  // namespace gpx::workloads::kernel
