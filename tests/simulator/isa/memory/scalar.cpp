// Loads into scalar registers.
#include <cstring>

#include "../families.hpp"
#include "../state/operands.hpp"
#include "transfer.hpp"

namespace amd_sim {

Action bind_scalar_memory(Statement& statement) {
  if (!statement.name.starts_with("s_load_")) {
    return {};
  }
  statement.require_operands(3);
  ignore_cache_policy(statement.modifiers);
  Operand result = statement.operands[0];
  // The width of a register with a name, such as vcc, shows only in the opcode.
  if (const auto transfer = parse_transfer(statement.name.substr(std::strlen("s_load_")))) {
    result.count = transfer->bytes / 4;
  }
  const Operand base = statement.operands[1];
  const Operand added = statement.operands[2];
  const auto offset = static_cast<U64>(statement.modifiers.take_number("offset").value_or(0) +
                                       (added.is_register() ? 0 : added.integer));
  return [=](Wave& wave) {
    const U64 address = read_scalar<U64>(wave, base) + offset +
                        (added.is_register() ? read_scalar<U32>(wave, added) : 0);
    const U64 bytes = U64{4} * result.count;
    // The hardware ignores the two low bits.
    std::memcpy(&wave.scalars[result.index], wave.group->global(address & ~U64{3}, bytes), bytes);
  };
}

}  // namespace amd_sim
