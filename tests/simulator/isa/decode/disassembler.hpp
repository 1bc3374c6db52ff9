// Turns machine code into text, with AMD's comgr.
#pragma once

#include <span>
#include <string>

#include "../../machine.hpp"

namespace amd_sim {

struct Disassembly {
  std::string text;
  std::uint64_t size = 0;
};

// What comgr calls the target.
std::string isa_name(Target target);

// The first instruction of `code`. Throws Fault if there is none.
Disassembly disassemble(Target target, std::span<const std::byte> code);

}  // namespace amd_sim
