#pragma once

#include <string>
#include <vector>

#include "src/compiler/clc/job.hpp"
#include "src/compiler/clc/llvm.hpp"
#include "src/hal/program.hpp"

/// The passes of gpx-clc, in the order in which they run. Each has a file of its own.
namespace gpx::clc {

using Kernels = std::vector<backend::KernelDescription>;

inline constexpr std::size_t constant_bank_bytes = 65536;

/// The kernels as the user declared them.
Kernels read_signatures(Module module);

/// Whether the program has variables in global memory, which last from one launch to the next.
bool has_program_variables(Module module);

/// Makes each `printf` append a record to the launch's buffer, as src/hal/printf_record.hpp lays it
/// out. Returns the strings that the records refer to by number.
std::vector<std::string> lower_printf(Module module);

/// Turns each kernel into a function, and gives its name to an entry point that takes what HIP can
/// pass: an offset for a `__local` pointer, and the bits of a sampler. Only those of `kernels`
/// remain visible outside the module.
void make_entry_points(Module module, const Kernels& kernels);

/// Makes a constant sampler that names no filter take the nearest pixel. AMD's library would look
/// for it before the start of its table.
void complete_samplers(Module module);

/// Links in what the module needs of each library, and gives it the program's maths settings.
void link_libraries(Module module, const std::vector<std::string>& paths);

/// Whether `link_libraries` added the function, and it is always inlined.
bool is_inline_builtin(Value function);

/// Replaces the libraries' questions about the options and the target by their answers.
void fold_options(Module module, const compiler::Job& job);

/// Makes the formats of the kernel's emulated images, and its samplers, constants.
void specialize_images(Module module, const backend::KernelDescription& kernel,
                       const std::vector<std::uint32_t>& constants);

/// For code that takes any format of emulated image. Each image function then has a branch for
/// every format, so the program keeps one copy of it, and builds many times faster.
void share_image_functions(Module module);

/// Whatever still asks for the format of an emulated image reads it from the image's header.
void load_image_formats(Module module);

/// Passes what src/hal/hidden_arguments.hpp lists from each entry point down to the functions that
/// ask for it, and notes in each kernel's description what it takes.
void pass_hidden_arguments(Module module, Kernels& kernels);

/// For AMD, after inlining. A function gets its arguments in vector registers, and would then take
/// all that follows from a group's id to differ between work-items.
void make_hidden_arguments_scalar(Module module);

/// Sets the object's code, and its `wide_module` if any kernel can do with one.
void emit_for_amd(Module module, const compiler::Job& job, backend::CodeObject& object);

/// For NVIDIA, before optimisation. libdevice's `nvvm.round` rounds ties to even, but LLVM takes it
/// for C's `round`, which is slower and makes tgamma(0.5f) negative.
void round_libdevice_to_even(Module module);

/// For NVIDIA, before optimisation. Tells LLVM how large ids and group sizes can be.
void bound_nvidias_ids(Module module, const Kernels& kernels);

/// For NVIDIA, before optimisation. LLVM 15 does not know that no store changes constant memory.
void mark_constant_loads(Module module);

/// For NVIDIA, once `sqrt` is inlined. `1 / sqrt(x)` is one instruction, which is also more exact.
void fuse_reciprocal_roots(Module module, const compiler::MathsOptions& maths);

/// For NVIDIA, after optimisation. What a kernel loads from an image's header becomes a hidden
/// argument, since those loads would queue in the texture unit beside the pixels'.
void pass_image_words(Module module, Kernels& kernels);

/// For NVIDIA, once the entry points are final. Tells the assembler each required group size.
void require_nvidias_group_sizes(Module module, const Kernels& kernels);

/// For NVIDIA, after optimisation. HIP cannot put an argument in the constant bank, so `__constant`
/// pointers address global memory. Only tables whose every use is in sight stay in the bank.
void place_constant_memory(Module module);

/// For NVIDIA, in the room that the tables leave in the constant bank. ptxas would build each
/// coefficient of libdevice's polynomials from two halves, every time that it is used.
void bank_double_coefficients(Module module);

/// For NVIDIA, after optimisation. LLVM 15 spends five instructions on a `copysign`, where one
/// does.
void copy_signs_as_bits(Module module);

/// For NVIDIA, after optimisation. LLVM 15 rotates 64 bits without reducing the count modulo 64.
void mask_rotations(Module module);

/// For NVIDIA, after optimisation. LLVM 15 makes `(long)x << 31` a product with the int 2^31, which
/// is negative.
void guard_widening_shifts(Module module);

/// Optimises the module, runs the passes for NVIDIA, and returns PTX.
std::string emit_for_nvidia(Module module, const compiler::Job& job, Kernels& kernels);

}  // namespace gpx::clc
