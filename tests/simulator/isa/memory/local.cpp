// Loads, stores and atomics in a work-group's local memory.
#include "../families.hpp"
#include "atomics.hpp"
#include "transfer.hpp"

namespace amd_sim {
namespace {

struct LocalAddress {
  unsigned base = 0;
  U32 offset = 0;

  [[nodiscard]] Places locate(Wave& wave, unsigned bytes) const {
    Places places{};
    for (const unsigned lane : wave.active()) {
      places[lane] = wave.group->local(wave.vectors[base][lane] + offset, bytes);
    }
    return places;
  }
};

LocalAddress take_address(Statement& statement, std::size_t operand,
                          std::string_view modifier = "offset", unsigned unit = 1) {
  return {statement.operands.at(operand).index,
          static_cast<U32>(statement.modifiers.take_number(modifier).value_or(0)) * unit};
}

Action bind_single(Statement& statement, bool reads, Transfer transfer) {
  statement.require_operands(2);
  const LocalAddress address = take_address(statement, reads ? 1 : 0);
  const unsigned data = statement.operands[reads ? 0 : 1].index;
  if (reads) {
    return [=](Wave& wave) { load(wave, transfer, address.locate(wave, transfer.bytes), data); };
  }
  return [=](Wave& wave) { store(wave, transfer, address.locate(wave, transfer.bytes), data); };
}

// Two accesses, whose offsets count in `stride` elements.
Action bind_double(Statement& statement, bool reads, Transfer transfer, unsigned stride) {
  statement.require_operands(reads ? 2 : 3);
  const unsigned bytes = transfer.bytes;
  const LocalAddress first = take_address(statement, reads ? 1 : 0, "offset0", stride * bytes);
  const LocalAddress second = take_address(statement, reads ? 1 : 0, "offset1", stride * bytes);
  if (reads) {
    return [=, result = statement.operands[0].index](Wave& wave) {
      // The first load may overwrite the address.
      const Places later = second.locate(wave, bytes);
      load(wave, transfer, first.locate(wave, bytes), result);
      load(wave, transfer, later, result + bytes / 4);
    };
  }
  return [=, operands = statement.operands](Wave& wave) {
    store(wave, transfer, first.locate(wave, bytes), operands[1].index);
    store(wave, transfer, second.locate(wave, bytes), operands[2].index);
  };
}

// [result], address, data, [second data].
Action bind_local_atomic(Statement& statement, std::string name) {
  const std::size_t address_at = remove_part(name, "_rtn") ? 1 : 0;
  // gfx9's compare-and-swap has the expected value first, and gfx11's has it last.
  const bool expected_first = remove_part(name, "cmpst_");
  const bool compares = expected_first || remove_part(name, "cmpstore_");
  if (compares || remove_part(name, "wrxchg_")) {
    name.insert(0, compares ? "cmpswap_" : "swap_");
  }
  const auto operation = parse_atomic(name);
  if (!operation) {
    return {};
  }
  statement.require_operands(address_at + (compares ? 3 : 2));
  const LocalAddress address = take_address(statement, address_at);
  AtomicRegisters registers{statement.operands[address_at + 1].index,
                            statement.operands.back().index};
  if (expected_first) {
    std::swap(registers.data, registers.second);
  }
  if (address_at == 1) {
    registers.result = statement.operands[0].index;
  }
  return [=](Wave& wave) {
    run_atomic(wave, *operation, address.locate(wave, operation->bytes), registers);
  };
}

}  // namespace

Action bind_local_memory(Statement& statement) {
  std::string_view name = statement.name;
  if (!remove_prefix(name, "ds_")) {
    return {};
  }
  const bool reads = remove_prefix(name, "read");
  if (!reads && !remove_prefix(name, "write")) {
    return bind_local_atomic(statement, std::string(name));
  }
  const bool twice = remove_prefix(name, "2");
  const unsigned stride = remove_prefix(name, "st64") ? 64 : 1;
  const auto transfer = parse_transfer(std::string(name.substr(1)));
  if (!transfer) {
    return {};
  }
  return twice ? bind_double(statement, reads, *transfer, stride)
               : bind_single(statement, reads, *transfer);
}

}  // namespace amd_sim
