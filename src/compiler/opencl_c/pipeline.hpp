#pragma once

#include <string>
#include <vector>

#include "src/hal/program.hpp"

/// OpenCL C for HIP: clang, then gpx-clc, then the vendor's code generator.
namespace gpx::compiler {

/// One source after the front end.
struct BitcodeUnit {
  backend::BuildRequest request;
  std::string bitcode;
  std::string log;
};

BitcodeUnit compile_unit(const backend::BuildRequest& request, const std::string& target);

backend::CodeObject link_units(const std::vector<BitcodeUnit>& units,
                               const std::vector<std::string>& options, const std::string& target);

/// Both steps, for one source.
backend::CodeObject compile_opencl_c(const backend::BuildRequest& request,
                                     const std::string& target);

/// The LLVM IR of a source after gpx's own passes, as text.
std::string lower_to_text(const backend::BuildRequest& request, const std::string& target,
                          const backend::Specialization& wanted = {});

/// Builds what a KernelDescription of `object` offers, for `target`.
backend::CodeObject specialize(const backend::CodeObject& object,
                               const backend::Specialization& wanted, const std::string& target);

}  // namespace gpx::compiler
