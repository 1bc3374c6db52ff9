#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace gpx::workloads {

/// The bytes from `offset` on of the endless stream that `seed` names. Any part can be made again,
/// so a large input need not be kept on the host to be checked.
void random_bytes(std::uint64_t seed, std::size_t offset, std::span<std::byte> into);

/// A bijection in which each bit of the input reaches every bit of the output (SplitMix64's).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

}  // namespace gpx::workloads
