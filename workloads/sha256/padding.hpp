#pragma once

#include <array>
#include <cstdint>

namespace gpx::workloads::sha256 {

/// Mirrors Padding in kernels/common/sha256_padded.h, which explains it.
struct alignas(16) Padding {
  std::array<std::uint32_t, 16> keep;
  std::array<std::uint32_t, 16> set;
  std::array<std::uint32_t, 64> schedule;
  std::uint32_t has_closing_block;
};

Padding padding_for(std::uint64_t length);

}  // namespace gpx::workloads::sha256
