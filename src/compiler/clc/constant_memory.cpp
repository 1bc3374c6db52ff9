#include <set>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

bool is_copy(Value user) {
  return LLVMIsAMemCpyInst(user) != nullptr || LLVMIsAMemMoveInst(user) != nullptr;
}

bool is_address_arithmetic(Value user) {
  return LLVMIsAGetElementPtrInst(user) != nullptr ||
         (LLVMIsAConstantExpr(user) != nullptr && LLVMGetConstOpcode(user) == LLVMGetElementPtr);
}

/// Adds `pointer`, and the addresses made from it, to `addresses`. Returns false if any of them is
/// used for more than reading.
bool is_only_read(Value pointer, std::set<Value>& addresses) {
  Values pending{pointer};
  while (!pending.empty()) {
    auto* const address = pending.back();
    pending.pop_back();
    addresses.insert(address);
    for (auto* user : users_of(address)) {
      if (is_address_arithmetic(user)) {
        pending.push_back(user);
      } else if (LLVMIsALoadInst(user) == nullptr && !is_copy(user)) {
        return false;
      }
    }
  }
  return true;
}

/// The pointer keeps its type, but holds an address in global memory.
void move_to_global_memory(Module module, Value table) {
  const auto name = name_of(table);
  set_name(table, "");
  auto* const moved = LLVMAddGlobalInAddressSpace(module, LLVMGlobalGetValueType(table),
                                                  name.c_str(), global_space);
  LLVMSetInitializer(moved, LLVMGetInitializer(table));
  LLVMSetGlobalConstant(moved, 1);
  LLVMSetAlignment(moved, LLVMGetAlignment(table));
  make_internal(moved);
  LLVMReplaceAllUsesWith(
      table, LLVMConstIntToPtr(LLVMConstPtrToInt(moved, LLVMInt64Type()), LLVMTypeOf(table)));
  LLVMDeleteGlobal(table);
}

/// LLVM's code generator sees through casts, and may join them into one between address spaces,
/// which it then refuses. So a move that it cannot see through stands between them.
Value cast_to_global(LLVMBuilderRef builder, Value pointer) {
  auto* word = LLVMInt64Type();
  auto* address = LLVMBuildPtrToInt(builder, pointer, word, "");
  if (LLVMIsConstant(address) == 0) {
    std::string text = "mov.b64 $0, $1;";
    std::string constraints = "=l,l";
    auto* const type = LLVMFunctionType(word, &word, 1, 0);
    auto* const move = LLVMGetInlineAsm(type, text.data(), text.size(), constraints.data(),
                                        constraints.size(), 0, 0, LLVMInlineAsmDialectATT, 0);
    address = LLVMBuildCall2(builder, type, move, &address, 1, "");
    mark_pure(address);
  }
  return LLVMBuildIntToPtr(builder, address, global_pointer(), "");
}

/// Casts the start of the address and repeats its arithmetic, so that later passes still see which
/// loads are neighbours.
Value as_global(LLVMBuilderRef builder, Value pointer) {  // NOLINT(misc-no-recursion)
  if (LLVMIsAGetElementPtrInst(pointer) == nullptr) {
    return cast_to_global(builder, pointer);
  }
  auto operands = operands_of(pointer);
  auto* const address = LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(pointer),
                                      as_global(builder, operands.front()), &operands[1],
                                      static_cast<unsigned>(operands.size() - 1), "");
  if (LLVMIsAGetElementPtrInst(address) != nullptr) {
    LLVMSetIsInBounds(address, LLVMIsInBounds(pointer));
  }
  return address;
}

void read_from_global_memory(Value instruction, Value address) {
  auto* const builder = builder_before(instruction);
  auto* const source = as_global(builder, address);
  if (is_copy(instruction)) {
    const auto alignment = [&](LLVMAttributeIndex place) {
      auto* const given = LLVMGetCallSiteEnumAttribute(instruction, place, attribute_kind("align"));
      return given != nullptr ? static_cast<unsigned>(LLVMGetEnumAttributeValue(given)) : 1;
    };
    LLVMBuildMemCpy(builder, LLVMGetOperand(instruction, 0), alignment(1), source, alignment(2),
                    LLVMGetOperand(instruction, 2));
    LLVMInstructionEraseFromParent(instruction);
  } else {
    LLVMSetOperand(instruction, 0, source);
    mark_invariant(instruction);
  }
}

Value address_read_by(Value instruction) {
  if (is_copy(instruction)) {
    return LLVMGetOperand(instruction, 1);
  }
  return LLVMIsALoadInst(instruction) != nullptr ? LLVMGetOperand(instruction, 0) : nullptr;
}

}  // namespace

void mark_constant_loads(Module module) {
  for (auto* instruction : instructions_in(module)) {
    if (LLVMIsALoadInst(instruction) != nullptr &&
        is_pointer_into(LLVMTypeOf(LLVMGetOperand(instruction, 0)), constant_space)) {
      mark_invariant(instruction);
    }
  }
}

void place_constant_memory(Module module) {
  std::set<Value> in_bank;
  std::size_t bytes_left = constant_bank_bytes;
  auto tables = variables_of(module);
  std::erase_if(tables, [](Value variable) {
    return !is_pointer_into(LLVMTypeOf(variable), constant_space) ||
           LLVMIsDeclaration(variable) != 0;
  });
  for (auto* table : tables) {
    const auto bytes = size_of(module, LLVMGlobalGetValueType(table)) + LLVMGetAlignment(table);
    if (std::set<Value> addresses; bytes <= bytes_left && is_only_read(table, addresses)) {
      in_bank.merge(addresses);
      bytes_left -= bytes;
    } else {
      move_to_global_memory(module, table);
    }
  }
  for (auto* instruction : instructions_in(module)) {
    auto* const address = address_read_by(instruction);
    if (address != nullptr && is_pointer_into(LLVMTypeOf(address), constant_space) &&
        !in_bank.contains(address)) {
      read_from_global_memory(instruction, address);
    }
  }
}

}  // namespace gpx::clc
