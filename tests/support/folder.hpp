#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace gpx::test {

/// A new folder, with a space in its name, that is removed afterwards.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  // NOLINTNEXTLINE(*-nodiscard)
  std::string write(const std::string& name, const std::string& contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::set<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace gpx::test
