#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "src/inspect/kernel_code.hpp"

namespace gpx::inspect {

/// The folder of `--asm`. Failures are thrown as InvalidArgument.
class AssemblyFolder {
 public:
  /// Creates the folder if it is missing.
  explicit AssemblyFolder(std::filesystem::path path);

  /// Writes the kernel's assembly below `subfolders`, which may hold any text.
  void write(const std::vector<std::string>& subfolders, const KernelCode& kernel);
  void write(const std::vector<std::string>& subfolders, const std::string& name,
             std::string_view extension, std::string_view contents);

 private:
  std::filesystem::path path_;
  /// How often each file was asked for, since two names may become one.
  std::map<std::filesystem::path, int> uses_;
};

}  // namespace gpx::inspect
