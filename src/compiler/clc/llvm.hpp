#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small conveniences over LLVM's C interface. The process ends after one program, so what LLVM
/// allocates is not released.
namespace gpx::clc {

using Module = LLVMModuleRef;
using Value = LLVMValueRef;
using Type = LLVMTypeRef;
using Values = std::vector<Value>;

/// Address spaces, which AMDGPU and NVPTX number alike.
inline constexpr unsigned global_space = 1;
inline constexpr unsigned local_space = 3;
inline constexpr unsigned constant_space = 4;

// Each list is a copy, so that the module may change while it is walked.
Values functions_of(Module module);
Values variables_of(Module module);
/// The functions and variables that the module defines, without LLVM's own lists.
Values definitions_in(Module module);
Values parameters_of(Value function);
Values instructions_of(Value function);
Values instructions_in(Module module);
Values operands_of(Value value);
Values users_of(Value value);
Values arguments_of(Value call);
/// `function` may be null.
Values calls_to(Value function);
/// The functions that call any of `callees`, directly or through others.
Values callers_of(const Values& callees);
Value function_around(Value instruction);

std::string name_of(Value value);
void set_name(Value value, std::string_view name);
/// The text of a constant string, without its final zero. `pointer` may be any value.
std::optional<std::string> string_at(Value pointer);
Value constant_of(Type type, std::uint64_t number);
Type global_pointer();
bool is_pointer_into(Type type, unsigned space);
std::size_t size_of(Module module, Type type);

/// The operands of the function's metadata `kind`; none if it has no such metadata.
Values metadata_of(Value function, const std::string& kind);
std::string text_of(Value metadata);
unsigned metadata_kind(const std::string& name);
/// Says that nothing writes, while the kernel runs, to what `load` reads.
void mark_invariant(Value load);

/// `place` is LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, or 1 for the first parameter.
inline constexpr auto whole_function = static_cast<LLVMAttributeIndex>(LLVMAttributeFunctionIndex);
unsigned attribute_kind(std::string_view name);
void add_attribute(Value function, LLVMAttributeIndex place, std::string_view name);
void copy_attributes(Value from, Value to, LLVMAttributeIndex place);
std::optional<std::string> setting_of(Value function, const std::string& key);
void set_setting(Value function, const std::string& key, const std::string& value);
void remove_setting(Value function, const std::string& key);
/// Says that `call` touches no memory and returns, so that equal calls can be merged.
void mark_pure(Value call);
void force_inlining(Value function);
void make_internal(Value definition);

/// The one builder, placed before `instruction`.
LLVMBuilderRef builder_before(Value instruction);
/// The one builder, placed at the start of a function, which gets its first block if it has none.
LLVMBuilderRef builder_at_start_of(Value function);
Value build_call(LLVMBuilderRef builder, Value function, Values arguments);
Value declare(Module module, const char* name, Type result, std::vector<Type> parameters);
void replace_instruction(Value instruction, Value replacement);

/// Replaces `function` by one that has `more` parameters after its own, and returns that. Its calls
/// pass undefined values for them, which the caller then sets.
Value add_parameters(Value function, const std::vector<Type>& more);

/// Sets LLVM's own options: `options`, and those that follow `-mllvm` among the user's.
void set_llvm_options(std::vector<const char*> options, const std::vector<std::string>& of_user);
/// Runs passes in the syntax of `opt -passes`. `machine` may be null.
void run_llvm_passes(Module module, const char* passes, LLVMTargetMachineRef machine = nullptr);
/// The same, but `held_back` stay calls until the next passes, which are then sure to inline them.
void run_llvm_passes_around(Module module, const Values& held_back, const char* passes,
                            LLVMTargetMachineRef machine);
Module parse_bitcode(std::string_view bytes);
std::string to_bitcode(Module module);
void verify(Module module);

}  // namespace gpx::clc
