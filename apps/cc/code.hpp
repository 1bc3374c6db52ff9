#pragma once

#include <vector>

#include "apps/cc/report.hpp"
#include "src/inspect/assembly_folder.hpp"

namespace gpx::cc {

/// The kernels of a program for a GPU, each as if launched in its required groups, or else in those
/// of 256. None for any other program.
std::vector<inspect::KernelCode> inspect_kernels(const backend::CodeObject& object);

/// Writes the target's assembly and its binary. Returns false, with a note, if any assembly is
/// missing.
bool write_code(const TargetResult& result, inspect::AssemblyFolder& folder);

}  // namespace gpx::cc
