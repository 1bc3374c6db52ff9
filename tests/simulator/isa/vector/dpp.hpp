// Data-parallel primitives: an instruction's first source comes from another lane.
#pragma once

#include <optional>

#include "../families.hpp"

namespace amd_sim {

struct Dpp {
  Operand source;
  // The lane that each reads, or -1 where that lies outside its row or the wave.
  Lanes<int> from{};
  // The lanes that the row and bank masks allow to write.
  U64 enabled = 0;
  // A lane with no valid source reads 0 if this is set, and otherwise writes nothing.
  bool reads_zero = false;
  bool reads_inactive = false;
};

// If the statement has such modifiers, takes them and points `source` at the spare register.
std::optional<Dpp> take_dpp(Statement& statement, Operand& source);

// Fills the spare register, and runs `action` on the lanes that may write.
Action with_dpp(const Dpp& dpp, Action action);

}  // namespace amd_sim
