#pragma once

#include <string>
#include <string_view>

#include "src/base/os/descriptor.hpp"

namespace gpx::base {

/// SHA-256, in hexadecimal.
std::string digest_of(std::string_view bytes);
/// The same for all of a regular file, which need not fit in memory.
std::string digest_of(const Descriptor& file);

}  // namespace gpx::base
