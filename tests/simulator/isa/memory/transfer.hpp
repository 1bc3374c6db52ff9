// Moves data between registers and memory, whatever the address space.
#pragma once

#include <optional>
#include <string>

#include "../state/wave.hpp"

namespace amd_sim {

// Where each active lane's access lies in the host's memory. A null pointer is beyond a buffer's
// records, where loads give 0 and stores are dropped.
using Places = Lanes<std::byte*>;

struct Transfer {
  // A d16 instruction uses one half of its register and keeps the other.
  enum class Part : U8 { whole, low_half, high_half };

  unsigned bytes = 4;
  bool is_signed = false;
  Part part = Part::whole;
};

// From the end of an opcode, such as "dwordx2", "b64", "ubyte_d16_hi" or "d16_hi_u8".
std::optional<Transfer> parse_transfer(std::string suffix);

void load(Wave& wave, const Transfer& transfer, const Places& places, unsigned first_register);
void store(const Wave& wave, const Transfer& transfer, const Places& places,
           unsigned first_register);

// The simulator has no caches, so the modifiers that steer them change nothing.
void ignore_cache_policy(Modifiers& modifiers);

}  // namespace amd_sim
