#pragma once

#include <string_view>
#include <vector>

#include "src/hal/program.hpp"

namespace gpx::code {

/// The kernels that PTX text declares, with the sizes of their parameters.
std::vector<backend::KernelDescription> read_ptx_kernels(std::string_view ptx);

/// Moves what `ptxas -v` reported from the program's log into its kernels.
void absorb_ptxas_report(backend::ProgramDescription& program);

}  // namespace gpx::code
