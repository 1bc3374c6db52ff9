#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// A helper's exit status for source that does not compile. Standard error has the log, and
/// standard output the name of the vendor's error.
inline constexpr int exit_refused = 64;

/// The dynamic loader's exit status when it cannot find a library.
inline constexpr int exit_library_missing = 127;

struct ToolOutput {
  std::string output;
  std::string log;
};

/// The path of one of gpx's own helper programs. Throws Unsupported if gpx was built without `sdk`.
std::string helper_path(const char* name, const char* sdk, const std::string& target);

/// The request's options and include folders, then those of gpx's device headers.
std::vector<std::string> options_of(const backend::BuildRequest& request,
                                    const std::string& target);

/// Runs a compiler in a child process: it may crash, and loading its LLVM beside PoCL's aborts the
/// process. Throws BuildError, which names the source and the target.
ToolOutput run_tool(const std::vector<std::string>& command, const std::string& input,
                    const std::string& name, const std::string& target);

}  // namespace gpx::compiler
