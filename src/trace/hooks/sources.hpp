#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {

/// What a program was built from.
struct ProgramSource {
  std::string text;
  /// As the program gave them, and the folder that it was in then.
  std::string given_options;
  std::filesystem::path folder;
  /// A word each, without `-I`.
  std::vector<std::string> options;
  /// Absolute. The last is `folder`.
  std::vector<std::filesystem::path> include_folders;
  /// Those that were given to `clCompileProgram`, by name.
  std::vector<std::pair<std::string, std::string>> headers;

  /// Writes the headers below `root`.
  void save_headers(const std::filesystem::path& root) const;
};

/// Null if the program was linked from several sources, or loaded from a binary that this process
/// did not build.
std::shared_ptr<const ProgramSource> source_of(cl_program program);

/// Empty if the runtime gives none.
std::string binary_of(cl_program program);

/// Words as an options string or a job file has them.
std::string quoted_words(const std::vector<std::string>& words);

}  // namespace gpx::trace
