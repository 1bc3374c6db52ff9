#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/compiler/opencl_c/signature.hpp"

/// Edits that clang's IR and PTX need to run correctly under HIP on NVIDIA.
namespace gpx::compiler {

/// Stands in gpx/opencl/nvidia.h for the name of the entry point's last parameter.
inline constexpr std::string_view grid_placeholder = "GPX_GRID";

/// Moves constant data to global memory, and lets functions be inlined and dropped. It takes the IR
/// of a program with libclc linked in, before it is optimised.
std::string adapt_ir(std::string_view ir);

/// LLVM 15 rotates 64 bits without reducing the count modulo 64, which gives 0 for a larger one.
std::string mask_rotations(std::string_view ptx);

/// Replaces `grid_placeholder` in each entry point, and adds `.maxntid` for a required group size,
/// which bounds the registers.
std::string finish_entry_points(std::string_view ptx, const std::vector<IrKernel>& kernels);

/// Throws UndefinedFunction for a function that the IR only declares, and that optimisation left in
/// the PTX.
void refuse_undefined_functions(std::string_view ir, std::string_view ptx);

}  // namespace gpx::compiler
