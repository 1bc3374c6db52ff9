// Runs a few lines of assembly on the interpreter alone, with no runtime and no driver.
#pragma once

#include <string>
#include <vector>

#include "../isa/numbers.hpp"
#include "../machine.hpp"

namespace amd_sim {

// A kernel starts with the address of a buffer in s[0:1], its group's number in s2, and its
// work-item's in v0. The buffer has a word for each work-item, and starts as zeros.
struct Kernel {
  Target target = Target::gfx90a;
  unsigned wave_size = 64;
  U32 items = 64;
  U16 group_size = 64;
  U32 local_bytes = 0;
  U32 scratch_bytes = 0;
  bool keeps_denormals = true;
};

inline constexpr Kernel gfx11_wave32{.target = Target::gfx1100, .wave_size = 32};
inline constexpr Kernel gfx11_wave64{.target = Target::gfx1100};

struct Outcome {
  std::vector<U32> buffer;
  U64 instructions = 0;
  unsigned interrupts = 0;
};

// In `code`, a semicolon separates instructions.
Outcome run_kernel(std::string code, const Kernel& kernel = {});

// Runs `code` in one group, and gives what each work-item then has in v1. It must keep v0.
std::vector<U32> v1_after(const std::string& code, const Kernel& kernel = {});

// What the Fault says, or "" if there is none.
std::string fault_of(const std::string& code, const Kernel& kernel = {});

}  // namespace amd_sim
