#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/plan.hpp>
#include <gpx/source.hpp>

#include "src/base/os/files.hpp"

namespace gpx::workloads::kernel {

struct FrozenSource {
  /// The file's text. Its `#include` lines name copies of the headers.
  std::string text{};
  /// The text of the file and of all its headers, as they were written.
  std::string with_headers{};
  /// False if a macro chooses a header. The compiler then reads the user's own headers.
  bool has_all_headers = true;
};

/// Reads each source file and header once, so that every build of a run compiles the same text,
/// whatever the user saves meanwhile.
class SourceSnapshot {
 public:
  /// `folders` are searched for headers after the folder of the file that includes them.
  FrozenSource freeze(const Source& source, const std::vector<std::filesystem::path>& folders);

  /// Reads a file of the user's, or gives the text that it had the first time.
  const Source& read(const std::string& name);

  [[nodiscard]] const std::vector<detail::SourceDigest>& digests() const { return digests_; }
  void add_digest(const std::string& name, std::string_view text);

 private:
  std::map<std::string, Source> sources_;
  std::map<std::filesystem::path, std::string> headers_;
  std::vector<detail::SourceDigest> digests_;
  /// Made for the first header, since most kernels have none.
  std::optional<base::ScratchFolder> folder_;
  std::size_t copies_ = 0;
};

}  // namespace gpx::workloads::kernel
