#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/os/descriptor.hpp"

/// Failures are thrown as InvalidArgument, with the file's name and the cause.
namespace gpx::base {

/// `flags` are those of open(2). If `name` is given, error messages use it instead of the path.
Descriptor open_file(const std::filesystem::path& path, int flags, std::string name = {});

/// In sorted order. `pattern` is a shell's, with braces.
std::vector<std::filesystem::path> paths_matching(const std::string& pattern);

/// The folder for temporary files.
std::string scratch_root();

/// The default size limit for a file that gpx reads whole.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// Throws for more than `max_bytes`: before reading a regular file, or once a stream exceeds it.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without a UTF-8 byte order mark, and with "\n" for each CRLF or CR.
std::string clean_text(std::string_view text);

/// The words of a file of options, split as by `split_words`. A line that starts with `#` is a
/// comment, and one that ends with a backslash continues on the next.
std::vector<std::string> read_words(const std::filesystem::path& path);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);

/// Copies from the position of `from` to its end.
/// Returns false, with only a part copied, as soon as that is more than `max_bytes`.
bool copy_rest(const Descriptor& from, const Descriptor& to,
               std::size_t max_bytes = std::numeric_limits<std::size_t>::max());

/// A file with no name in `$TMPDIR`, or else on disk in /var/tmp. It vanishes even if the process
/// is killed.
Descriptor create_scratch_file();

/// A new folder in the same place, which is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gpx::base
