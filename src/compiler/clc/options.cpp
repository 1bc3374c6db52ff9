#include <array>
#include <map>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// Looks through the casts that libdevice puts around a name.
std::string question_of(Value argument) {
  while (LLVMIsAGlobalVariable(argument) == nullptr && LLVMIsAUser(argument) != nullptr &&
         LLVMGetNumOperands(argument) > 0) {
    argument = LLVMGetOperand(argument, 0);
  }
  return string_at(argument).value_or("");
}

void answer(Value call, int value) {
  replace_instruction(call, constant_of(LLVMTypeOf(call), static_cast<unsigned>(value)));
}

}  // namespace

void fold_options(Module module, const compiler::Job& job) {
  const auto maths = compiler::read_maths_options(job.options, job.target);
  const int architecture =
      job.target.starts_with("sm_") ? compiler::ptx_architecture_for(job.target) : 0;
  // In the order of builtins/options.h.
  const std::array<int, 6> answers{maths.is_unsafe ? 1 : 0,
                                   maths.is_finite ? 1 : 0,
                                   maths.denormals_are_zero ? 1 : 0,
                                   maths.has_exact_divide_and_sqrt ? 1 : 0,
                                   architecture,
                                   compiler::wave_size_for(job.target, job.options)};
  for (auto* call : calls_to(LLVMGetNamedFunction(module, "gpx_option"))) {
    answer(call, answers.at(LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0))));
  }
  std::map<std::string, int> for_libdevice{{"__CUDA_FTZ", answers[2]},
                                           {"__CUDA_PREC_SQRT", answers[3]},
                                           {"__CUDA_PREC_DIV", answers[3]},
                                           {"__CUDA_ARCH", architecture * 10}};
  for (auto* call : calls_to(LLVMGetNamedFunction(module, "__nvvm_reflect"))) {
    answer(call, for_libdevice[question_of(LLVMGetOperand(call, 0))]);
  }
}

}  // namespace gpx::clc
