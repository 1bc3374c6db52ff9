#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "src/base/os/descriptor.hpp"

namespace gpx::bench {

/// An input file as it was when the run started. Every arm and block reads it again, so a pipe must
/// be copied, and a file that the user saves meanwhile must not show through.
class InputSnapshot {
 public:
  /// `name` is a path, or "-" for standard input. `max_bytes` is called only if the input may be
  /// large, since it may have to list the devices.
  InputSnapshot(const std::string& name, const std::function<std::size_t()>& max_bytes);

  [[nodiscard]] const base::Descriptor& file() const { return file_; }
  /// The input's name in messages.
  [[nodiscard]] const std::string& label() const { return label_; }

  /// A large regular file is read in place, since `TMPDIR` may not hold a copy. Returns whether it
  /// is such a file, and has been written to since.
  [[nodiscard]] bool has_changed() const;

 private:
  std::string label_;
  base::Descriptor file_;
  std::optional<std::filesystem::file_time_type> written_at_;
};

}  // namespace gpx::bench
