#include "code.hpp"

#include <cstring>
#include <utility>

#include "disassembler.hpp"

namespace amd_sim {
namespace {

Action bind_statement(Statement statement) {
  for (const auto bind :
       {bind_control, bind_scalar_alu, bind_vector_alu, bind_packed, bind_cross_lane,
        bind_scalar_memory, bind_vector_memory, bind_local_memory, bind_image}) {
    if (Action action = bind(statement)) {
      statement.modifiers.require_all_taken();
      return action;
    }
  }
  throw Fault("unknown opcode");
}

// Both halves of a dual instruction read before either writes, so the first one's result is held
// back while the second runs.
Action bind_dual(Statement first, Statement second) {
  const unsigned result = first.operands.at(0).index;
  return [result, run_first = bind_statement(std::move(first)),
          run_second = bind_statement(std::move(second))](Wave& wave) {
    Lanes<U32> held = wave.vectors[result];
    run_first(wave);
    std::swap(held, wave.vectors[result]);
    run_second(wave);
    wave.vectors[result] = held;
  };
}

Action bind_text(Target target, std::string_view text, U32 first_word) {
  const std::size_t join = text.find("::");
  Statement first = parse_statement(target, text.substr(0, join), first_word);
  if (join == std::string_view::npos) {
    return bind_statement(std::move(first));
  }
  return bind_dual(std::move(first), parse_statement(target, text.substr(join + 2), first_word));
}

[[noreturn]] void throw_located(const Fault& fault, const std::string& text, U64 address) {
  throw Fault(fault.what() + (text.empty() ? "" : " in `" + text + "`") + " at " + hex(address));
}

}  // namespace

Code::Instruction& Code::instruction_at(Memory& memory, U64 address) {
  if (const auto found = instructions_.find(address); found != instructions_.end()) {
    return found->second;
  }
  const Memory::Range range = memory.range_at(address);
  if (!range.holds(address, 4)) {
    throw Fault("stray jump to " + hex(address));
  }
  const auto code = std::span(range.host, range.size).subspan(address - range.start);
  U32 first_word = 0;
  std::memcpy(&first_word, code.data(), sizeof first_word);

  Disassembly found;
  try {
    found = disassemble(target_, code);
    Instruction instruction{bind_text(target_, found.text, first_word), address,
                            address + found.size, nullptr, found.text};
    return instructions_.emplace(address, std::move(instruction)).first->second;
  } catch (const Fault& fault) {
    throw_located(fault, found.text, address);
  }
}

U64 Code::run(Wave& wave, U64 limit) {
  Memory& memory = wave.group->memory();
  Instruction* current = &instruction_at(memory, wave.pc);
  for (U64 count = 1;; ++count) {
    wave.pc = current->end;
    try {
      current->action(wave);
    } catch (const Fault& fault) {
      throw_located(fault, current->text, current->address);
    }
    if (wave.state != Wave::State::running || count == limit) {
      return count;
    }
    if (!current->successor || current->successor->address != wave.pc) {
      current->successor = &instruction_at(memory, wave.pc);
    }
    current = current->successor;
  }
}

}  // namespace amd_sim
