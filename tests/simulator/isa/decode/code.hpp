// Decodes each instruction once, and runs waves through them.
#pragma once

#include <string>
#include <unordered_map>

#include "../families.hpp"

namespace amd_sim {

class Code {
 public:
  explicit Code(Target target) : target_(target) {}

  [[nodiscard]] Target target() const { return target_; }

  // Runs until the wave ends or waits, or for `limit` instructions. Returns how many ran. A Fault
  // gains the instruction's text and address.
  U64 run(Wave& wave, U64 limit);

 private:
  struct Instruction {
    Action action;
    U64 address = 0;
    U64 end = 0;
    // What ran after it last time, which mostly saves the look-up.
    Instruction* successor = nullptr;
    std::string text;
  };

  Instruction& instruction_at(Memory& memory, U64 address);

  Target target_;
  std::unordered_map<U64, Instruction> instructions_;
};

}  // namespace amd_sim
