#include "src/compiler/clc/llvm.hpp"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>

namespace gpx::clc {
namespace {

template <class Item>
std::vector<Item> chain_from(Item first, Item (*next)(Item)) {
  std::vector<Item> items;
  for (auto item = first; item != nullptr; item = next(item)) {
    items.push_back(item);
  }
  return items;
}

unsigned count_of(const auto& items) {
  return static_cast<unsigned>(items.size());
}

LLVMBuilderRef the_builder() {
  static auto* const builder = LLVMCreateBuilder();
  return builder;
}

void copy_metadata(Value from, Value to) {
  std::size_t count = 0;
  auto* const entries = LLVMGlobalCopyAllMetadata(from, &count);
  for (unsigned index = 0; index < count; ++index) {
    LLVMGlobalSetMetadata(to, LLVMValueMetadataEntriesGetKind(entries, index),
                          LLVMValueMetadataEntriesGetMetadata(entries, index));
  }
}

void move_body(Value from, Value to) {
  auto* const anchor = LLVMAppendBasicBlock(to, "");
  for (auto* block : chain_from(LLVMGetFirstBasicBlock(from), LLVMGetNextBasicBlock)) {
    LLVMRemoveBasicBlockFromParent(block);
    LLVMAppendExistingBasicBlock(to, block);
  }
  LLVMDeleteBasicBlock(anchor);
  for (unsigned index = 0; index < LLVMCountParams(from); ++index) {
    LLVMReplaceAllUsesWith(LLVMGetParam(from, index), LLVMGetParam(to, index));
  }
}

void redirect_call(Value call, Value function, const std::vector<Type>& more) {
  auto arguments = arguments_of(call);
  const auto own = count_of(arguments);
  for (auto* type : more) {
    arguments.push_back(LLVMGetUndef(type));
  }
  auto* const redirected = build_call(builder_before(call), function, arguments);
  // The function's place is -1, so the loop starts with it and wraps around.
  for (auto place = whole_function; place != own + 1; ++place) {
    std::vector<LLVMAttributeRef> attributes(LLVMGetCallSiteAttributeCount(call, place));
    LLVMGetCallSiteAttributes(call, place, attributes.data());
    for (auto* attribute : attributes) {
      LLVMAddCallSiteAttribute(redirected, place, attribute);
    }
  }
  replace_instruction(call, redirected);
}

}  // namespace

Values functions_of(Module module) {
  return chain_from(LLVMGetFirstFunction(module), LLVMGetNextFunction);
}

Values variables_of(Module module) {
  return chain_from(LLVMGetFirstGlobal(module), LLVMGetNextGlobal);
}

Values definitions_in(Module module) {
  auto all = functions_of(module);
  std::ranges::copy(variables_of(module), std::back_inserter(all));
  std::erase_if(all, [](Value item) {
    return LLVMIsDeclaration(item) != 0 || name_of(item).starts_with("llvm.");
  });
  return all;
}

Values parameters_of(Value function) {
  return chain_from(LLVMGetFirstParam(function), LLVMGetNextParam);
}

Values instructions_of(Value function) {
  Values all;
  for (auto* block : chain_from(LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)) {
    const auto instructions = chain_from(LLVMGetFirstInstruction(block), LLVMGetNextInstruction);
    all.insert(all.end(), instructions.begin(), instructions.end());
  }
  return all;
}

Values instructions_in(Module module) {
  Values all;
  for (auto* function : functions_of(module)) {
    std::ranges::copy(instructions_of(function), std::back_inserter(all));
  }
  return all;
}

Values operands_of(Value value) {
  Values operands(static_cast<std::size_t>(LLVMGetNumOperands(value)));
  for (unsigned index = 0; index < operands.size(); ++index) {
    operands[index] = LLVMGetOperand(value, index);
  }
  return operands;
}

Values users_of(Value value) {
  Values users;
  std::set<Value> seen;
  for (auto* use : chain_from(LLVMGetFirstUse(value), LLVMGetNextUse)) {
    if (seen.insert(LLVMGetUser(use)).second) {
      users.push_back(LLVMGetUser(use));
    }
  }
  return users;
}

Values arguments_of(Value call) {
  auto operands = operands_of(call);
  operands.resize(LLVMGetNumArgOperands(call));
  return operands;
}

Values calls_to(Value function) {
  auto calls = function != nullptr ? users_of(function) : Values{};
  std::erase_if(calls, [&](Value user) {
    return LLVMIsACallInst(user) == nullptr || LLVMGetCalledValue(user) != function;
  });
  return calls;
}

Values callers_of(const Values& callees) {
  Values callers;
  std::set<Value> seen;
  for (auto pending = callees; !pending.empty();) {
    const auto calls = calls_to(pending.back());
    pending.pop_back();
    for (auto* call : calls) {
      if (auto* const caller = function_around(call); seen.insert(caller).second) {
        callers.push_back(caller);
        pending.push_back(caller);
      }
    }
  }
  return callers;
}

Value function_around(Value instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

std::string name_of(Value value) {
  std::size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

void set_name(Value value, std::string_view name) {
  LLVMSetValueName2(value, name.data(), name.size());
}

std::optional<std::string> string_at(Value pointer) {
  auto* const contents =
      LLVMIsAGlobalVariable(pointer) != nullptr && LLVMIsGlobalConstant(pointer) != 0
          ? LLVMGetInitializer(pointer)
          : nullptr;
  if (contents != nullptr && LLVMIsAConstantAggregateZero(contents) != nullptr) {
    return "";
  }
  if (contents == nullptr || LLVMIsAConstantDataArray(contents) == nullptr ||
      LLVMIsConstantString(contents) == 0) {
    return std::nullopt;
  }
  std::size_t length = 0;
  const char* start = LLVMGetAsString(contents, &length);
  const std::string_view text{start, length};
  return std::string{text.substr(0, text.find('\0'))};
}

Value constant_of(Type type, std::uint64_t number) {
  return LLVMConstInt(type, number, /*SignExtend=*/0);
}

Type global_pointer() {
  return LLVMPointerTypeInContext(LLVMGetGlobalContext(), global_space);
}

bool is_pointer_into(Type type, unsigned space) {
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == space;
}

std::size_t size_of(Module module, Type type) {
  return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type);
}

std::string text_of(Value metadata) {
  unsigned length = 0;
  const char* text = LLVMGetMDString(metadata, &length);
  return {text, length};
}

unsigned metadata_kind(const std::string& name) {
  return LLVMGetMDKindID(name.data(), count_of(name));
}

void mark_invariant(Value load) {
  LLVMSetMetadata(load, metadata_kind("invariant.load"), LLVMMDNode(nullptr, 0));
}

Values metadata_of(Value function, const std::string& kind) {
  std::size_t count = 0;
  auto* const entries = LLVMGlobalCopyAllMetadata(function, &count);
  for (unsigned index = 0; index < count; ++index) {
    if (LLVMValueMetadataEntriesGetKind(entries, index) == metadata_kind(kind)) {
      return operands_of(LLVMMetadataAsValue(LLVMGetGlobalContext(),
                                             LLVMValueMetadataEntriesGetMetadata(entries, index)));
    }
  }
  return {};
}

unsigned attribute_kind(std::string_view name) {
  return LLVMGetEnumAttributeKindForName(name.data(), name.size());
}

void add_attribute(Value function, LLVMAttributeIndex place, std::string_view name) {
  LLVMAddAttributeAtIndex(function, place,
                          LLVMCreateEnumAttribute(LLVMGetGlobalContext(), attribute_kind(name), 0));
}

void copy_attributes(Value from, Value to, LLVMAttributeIndex place) {
  std::vector<LLVMAttributeRef> attributes(LLVMGetAttributeCountAtIndex(from, place));
  LLVMGetAttributesAtIndex(from, place, attributes.data());
  for (auto* attribute : attributes) {
    LLVMAddAttributeAtIndex(to, place, attribute);
  }
}

std::optional<std::string> setting_of(Value function, const std::string& key) {
  auto* const attribute =
      LLVMGetStringAttributeAtIndex(function, whole_function, key.data(), count_of(key));
  if (attribute == nullptr) {
    return std::nullopt;
  }
  unsigned length = 0;
  const char* value = LLVMGetStringAttributeValue(attribute, &length);
  return std::string{value, length};
}

void set_setting(Value function, const std::string& key, const std::string& value) {
  LLVMAddAttributeAtIndex(function, whole_function,
                          LLVMCreateStringAttribute(LLVMGetGlobalContext(), key.data(),
                                                    count_of(key), value.data(), count_of(value)));
}

void remove_setting(Value function, const std::string& key) {
  LLVMRemoveStringAttributeAtIndex(function, whole_function, key.data(), count_of(key));
}

void mark_pure(Value call) {
  // From LLVM 16, `memory` with the value 0 stands for `readnone`.
  for (const auto* name :
       {attribute_kind("memory") != 0 ? "memory" : "readnone", "nounwind", "willreturn"}) {
    LLVMAddCallSiteAttribute(
        call, whole_function,
        LLVMCreateEnumAttribute(LLVMGetGlobalContext(), attribute_kind(name), 0));
  }
}

void force_inlining(Value function) {
  for (const auto* name : {"noinline", "optnone"}) {
    LLVMRemoveEnumAttributeAtIndex(function, whole_function, attribute_kind(name));
  }
  add_attribute(function, whole_function, "alwaysinline");
}

void make_internal(Value definition) {
  LLVMSetLinkage(definition, LLVMInternalLinkage);
  LLVMSetComdat(definition, nullptr);
}

LLVMBuilderRef builder_before(Value instruction) {
  LLVMPositionBuilderBefore(the_builder(), instruction);
  return the_builder();
}

LLVMBuilderRef builder_at_start_of(Value function) {
  if (auto* const block = LLVMGetFirstBasicBlock(function)) {
    return builder_before(LLVMGetFirstInstruction(block));
  }
  LLVMPositionBuilderAtEnd(the_builder(), LLVMAppendBasicBlock(function, ""));
  return the_builder();
}

Value build_call(LLVMBuilderRef builder, Value function, Values arguments) {
  auto* const call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function,
                                    arguments.data(), count_of(arguments), "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return call;
}

Value declare(Module module, const char* name, Type result, std::vector<Type> parameters) {
  auto* const known = LLVMGetNamedFunction(module, name);
  return known != nullptr ? known
                          : LLVMAddFunction(module, name,
                                            LLVMFunctionType(result, parameters.data(),
                                                             count_of(parameters), /*IsVarArg=*/0));
}

void replace_instruction(Value instruction, Value replacement) {
  LLVMReplaceAllUsesWith(instruction, replacement);
  LLVMInstructionEraseFromParent(instruction);
}

Value add_parameters(Value function, const std::vector<Type>& more) {
  auto* const type = LLVMGlobalGetValueType(function);
  std::vector<Type> types(LLVMCountParamTypes(type));
  LLVMGetParamTypes(type, types.data());
  types.insert(types.end(), more.begin(), more.end());
  const auto name = name_of(function);
  set_name(function, "");
  auto* const longer =
      declare(LLVMGetGlobalParent(function), name.c_str(), LLVMGetReturnType(type), types);
  LLVMSetLinkage(longer, LLVMGetLinkage(function));
  LLVMSetVisibility(longer, LLVMGetVisibility(function));
  LLVMSetFunctionCallConv(longer, LLVMGetFunctionCallConv(function));
  for (auto place = whole_function; place != LLVMCountParams(function) + 1; ++place) {
    copy_attributes(function, longer, place);
  }
  copy_metadata(function, longer);
  move_body(function, longer);
  for (auto* call : calls_to(function)) {
    redirect_call(call, longer, more);
  }
  // Metadata would follow a replacement, but must not: NVPTX names its kernels there.
  if (LLVMGetFirstUse(function) != nullptr) {
    LLVMReplaceAllUsesWith(function, longer);
  }
  LLVMDeleteFunction(function);
  return longer;
}

void set_llvm_options(std::vector<const char*> options, const std::vector<std::string>& of_user) {
  options.insert(options.begin(), "gpx-clc");
  for (std::size_t index = 1; index < of_user.size(); ++index) {
    if (of_user[index - 1] == "-mllvm") {
      options.push_back(of_user[index].c_str());
    }
  }
  LLVMParseCommandLineOptions(static_cast<int>(options.size()), options.data(), "");
}

void run_llvm_passes(Module module, const char* passes, LLVMTargetMachineRef machine) {
  auto* const options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  if (auto* const error = LLVMRunPasses(module, passes, machine, options)) {
    throw std::runtime_error{LLVMGetErrorMessage(error)};
  }
}

void run_llvm_passes_around(Module module, const Values& held_back, const char* passes,
                            LLVMTargetMachineRef machine) {
  // By name, since a pass may replace a function or delete it.
  std::vector<std::string> names;
  for (auto* function : held_back) {
    LLVMRemoveEnumAttributeAtIndex(function, whole_function, attribute_kind("alwaysinline"));
    add_attribute(function, whole_function, "noinline");
    names.push_back(name_of(function));
  }
  run_llvm_passes(module, passes, machine);
  for (const auto& name : names) {
    if (auto* const function = LLVMGetNamedFunction(module, name.c_str())) {
      force_inlining(function);
    }
  }
}

Module parse_bitcode(std::string_view bytes) {
  Module module = nullptr;
  // LLVM prints why it fails, and ends the process.
  LLVMParseBitcode2(LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data(), bytes.size(), ""),
                    &module);
  return module;
}

std::string to_bitcode(Module module) {
  auto* const buffer = LLVMWriteBitcodeToMemoryBuffer(module);
  return {LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

void verify(Module module) {
  if (char* message = nullptr; LLVMVerifyModule(module, LLVMReturnStatusAction, &message) != 0) {
    throw std::runtime_error{std::string{"gpx made invalid code of this program: "} + message};
  }
}

}  // namespace gpx::clc
