// What the simulated GPU's driver and its interpreter have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

namespace amd_sim {

enum class Target { gfx90a, gfx942, gfx1100 };

// Flat addresses in these windows mean local memory and scratch.
inline constexpr std::uint64_t local_aperture = std::uint64_t{1} << 48;
inline constexpr std::uint64_t scratch_aperture = std::uint64_t{1} << 49;
inline constexpr std::uint64_t aperture_size = std::uint64_t{1} << 32;

// An unknown opcode or a stray access. The queue prints it and ends the process.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::string hex(std::uint64_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

// The GPU's address space, and its line to the host.
class Memory {
 public:
  struct Range {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::byte* host = nullptr;

    [[nodiscard]] bool holds(std::uint64_t address, std::uint64_t bytes) const {
      return address - start < size && bytes <= size - (address - start);
    }
  };

  virtual ~Memory() = default;

  // The size is 0 if the address is not mapped. A dispatch may keep a range while it runs.
  virtual Range range_at(std::uint64_t gpu_address) = 0;

  // A kernel sent the message that wakes the host.
  virtual void raise_interrupt() = 0;

  // Throws Fault unless one range holds all the bytes.
  Range range_holding(std::uint64_t address, std::uint64_t bytes) {
    const Range range = range_at(address);
    if (!range.holds(address, bytes)) {
      throw Fault("stray access of " + std::to_string(bytes) + " bytes at " + hex(address));
    }
    return range;
  }

  std::byte* translate(std::uint64_t address, std::uint64_t bytes) {
    const Range range = range_holding(address, bytes);
    return range.host + (address - range.start);
  }
};

}  // namespace amd_sim
