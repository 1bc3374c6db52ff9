#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <vector>

#include "src/base/os/descriptor.hpp"

namespace gpx::base {

/// Where the plugins and helper programs are: `gpx/` beside the library in use.
std::filesystem::path plugin_directory();

/// This program, and the libraries that it has loaded.
std::vector<std::string> loaded_files();

/// Watches the files that a child of this program loads by name: the libraries, the plugins, the
/// helper programs and their headers. A rebuild or a reinstall may replace them at any time.
class BuildWatch {
 public:
  enum class State {
    untouched,
    restored  ///< A file was replaced by its equal, and may have been missing for a moment.
  };

  BuildWatch();

  /// What has happened since the last call. Throws RuntimeError if a file stays missing or
  /// different for some seconds.
  State check();

 private:
  struct File {
    std::filesystem::path path;
    /// Keeps the first contents readable after the name has gone to another file.
    Descriptor original;
    struct stat first_status{};
    struct stat last_status{};

    [[nodiscard]] bool is_untouched() const;
    bool is_restored();
  };

  void watch(const std::filesystem::path& path);

  std::vector<File> files_;
};

}  // namespace gpx::base
