// Atomic operations, which are atomic on the host too.
#pragma once

#include <optional>
#include <string_view>

#include "transfer.hpp"

namespace amd_sim {

struct AtomicOperation {
  unsigned bytes = 4;
  // `second` is what a compare-and-swap expects.
  U64 (*update)(U64 old, U64 data, U64 second) = nullptr;
};

// From the end of an opcode, such as "add_u32", "umax_x2" or "cmpswap_b64".
std::optional<AtomicOperation> parse_atomic(std::string_view suffix);

// The registers are first registers. The result is the old value.
struct AtomicRegisters {
  unsigned data = 0;
  unsigned second = 0;
  unsigned result = vgpr::spare_result;
};

void run_atomic(Wave& wave, const AtomicOperation& operation, const Places& places,
                const AtomicRegisters& registers);

}  // namespace amd_sim
