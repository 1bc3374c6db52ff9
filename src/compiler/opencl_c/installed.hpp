#pragma once

#include <optional>
#include <string>

/// Finds the parts of an OpenCL C compiler on this machine.
namespace gpx::compiler {

/// The oldest LLVM that gpx-clc runs on is the one that built gpx's libraries of built-ins.
inline constexpr int oldest_llvm = GPX_BUILTINS_LLVM;

/// The path of the LLVM that `program` loads, or nothing if it has its own inside.
std::optional<std::string> llvm_library_of(const std::string& program);

/// The LLVM to run gpx-clc on, for the bitcode of `clang`.
std::string llvm_library_for_clang(const std::string& clang);

/// The program that the environment variable names, if it is set.
std::optional<std::string> chosen_clang(const char* variable);

/// The path of one of gpx's own libraries of built-ins.
std::string builtins_library(const std::string& name);

}  // namespace gpx::compiler
