#include "src/hal/hidden_arguments.hpp"

#include <algorithm>
#include <map>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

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

}  // namespace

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
