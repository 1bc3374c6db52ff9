#include "src/hal/hidden_arguments.hpp"

#include <algorithm>
#include <map>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// The attribute of a parameter that holds a hidden argument. It outlasts LLVM's passes.
constexpr std::string_view mark = "gpx-hidden";

/// A hidden argument that the module asks for, by calling `getter`.
struct Wanted {
  std::string name;
  Value getter;
};

/// For each function that needs any, the parameter that holds each wanted argument, or null.
using Holders = std::map<Value, Values>;

std::vector<Wanted> find_wanted(Module module) {
  std::vector<Wanted> wanted;
  for (const std::string name : backend::hidden_argument_names) {
    if (auto* const getter = LLVMGetNamedFunction(module, ("gpx_hidden_" + name).c_str())) {
      wanted.push_back({name, getter});
    }
  }
  return wanted;
}

Holders add_hidden_parameters(Module module, const std::vector<Wanted>& wanted) {
  std::map<Value, std::vector<std::size_t>> needs;
  for (std::size_t which = 0; which < wanted.size(); ++which) {
    for (auto* function : callers_of({wanted[which].getter})) {
      needs[function].push_back(which);
    }
  }
  Holders holders;
  // In the module's order, so that the same source gives the same code.
  for (auto* function : functions_of(module)) {
    const auto needed = needs.extract(function);
    if (!needed) {
      continue;
    }
    std::vector<Type> types;
    for (const auto which : needed.mapped()) {
      types.push_back(LLVMGetReturnType(LLVMGlobalGetValueType(wanted[which].getter)));
    }
    auto position = LLVMCountParams(function);
    auto* const longer = add_parameters(function, types);
    holders[longer].resize(wanted.size());
    for (const auto which : needed.mapped()) {
      holders[longer][which] = LLVMGetParam(longer, position++);
      LLVMAddAttributeAtIndex(
          longer, position,
          LLVMCreateStringAttribute(LLVMGetGlobalContext(), mark.data(), mark.size(), "", 0));
    }
  }
  return holders;
}

void pass_on(const Holders& holders) {
  for (const auto& [callee, held] : holders) {
    const auto parameters = parameters_of(callee);
    for (auto* call : calls_to(callee)) {
      for (std::size_t which = 0; which < held.size(); ++which) {
        if (held[which] != nullptr) {
          const auto position = std::ranges::find(parameters, held[which]) - parameters.begin();
          LLVMSetOperand(call, static_cast<unsigned>(position),
                         holders.at(function_around(call))[which]);
        }
      }
    }
  }
}

void fold_required_size(const KernelInfo& kernel, const std::string& name, Value parameter) {
  if (kernel.required_group_size.dimensions() != 0 && name.starts_with("local_size_")) {
    const auto axis = static_cast<std::size_t>(name.back() - 'x');
    LLVMReplaceAllUsesWith(parameter,
                           constant_of(LLVMTypeOf(parameter), kernel.required_group_size[axis]));
  }
}

/// Builds the value that the wave's first work-item has, for an integer of 32 or 64 bits.
Value build_first_lane(Module module, LLVMBuilderRef builder, Value value) {
  auto* const word = LLVMInt32Type();
  auto* const first_lane = declare(module, "llvm.amdgcn.readfirstlane", word, {word});
  const auto count = static_cast<unsigned>(size_of(module, LLVMTypeOf(value)) / 4);
  auto* words = LLVMBuildBitCast(builder, value, LLVMVectorType(word, count), "");
  for (unsigned index = 0; index < count; ++index) {
    auto* const place = constant_of(word, index);
    auto* const read =
        build_call(builder, first_lane, {LLVMBuildExtractElement(builder, words, place, "")});
    words = LLVMBuildInsertElement(builder, words, read, place, "");
  }
  return LLVMBuildBitCast(builder, words, LLVMTypeOf(value), "");
}

}  // namespace

void make_hidden_arguments_scalar(Module module) {
  for (auto* function : functions_of(module)) {
    for (unsigned index = 0; !calls_to(function).empty() && index < LLVMCountParams(function);
         ++index) {
      auto* const parameter = LLVMGetParam(function, index);
      if (LLVMGetStringAttributeAtIndex(function, index + 1, mark.data(), mark.size()) != nullptr &&
          LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMIntegerTypeKind) {
        // The placeholder keeps the new code's own use of the parameter from being replaced.
        auto* const builder = builder_at_start_of(function);
        auto* const placeholder = LLVMBuildFreeze(builder, LLVMGetUndef(LLVMTypeOf(parameter)), "");
        LLVMReplaceAllUsesWith(parameter, placeholder);
        replace_instruction(placeholder, build_first_lane(module, builder, parameter));
      }
    }
  }
}

void pass_hidden_arguments(Module module, Kernels& kernels) {
  const auto wanted = find_wanted(module);
  const auto holders = add_hidden_parameters(module, wanted);
  pass_on(holders);
  for (std::size_t which = 0; which < wanted.size(); ++which) {
    for (auto* call : calls_to(wanted[which].getter)) {
      replace_instruction(call, holders.at(function_around(call))[which]);
    }
    for (auto& kernel : kernels) {
      const auto held = holders.find(LLVMGetNamedFunction(module, kernel.symbol.c_str()));
      if (held != holders.end() && held->second[which] != nullptr) {
        kernel.hidden_arguments.push_back(wanted[which].name);
        fold_required_size(kernel.info, wanted[which].name, held->second[which]);
      }
    }
  }
}

}  // namespace gpx::clc
