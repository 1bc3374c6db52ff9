#pragma once

#include <cstddef>
#include <span>

namespace gpx::base {

/// Copies to memory that this core will not read soon, and keeps the copy out of its cache. An
/// ordinary store first reads the line that it overwrites, and a GPU reads a line that a core's
/// cache holds at half the rate.
void copy_uncached(std::span<const std::byte> from, std::span<std::byte> to);

}  // namespace gpx::base
