#include "src/base/os/replace_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <random>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::base {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".gpx-draft-";
constexpr std::string_view standard_output = "/dev/stdout";

[[noreturn]] void cannot_write(const fs::path& path, const std::string& cause) {
  throw InvalidArgument{fmt::format("cannot write {}: {}", quote(path.string()), cause)};
}

/// Renaming over /dev/null, or over the file behind /dev/stdout, would destroy it.
bool is_written_in_place(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || path.string().starts_with("/dev/std") ||
         path.string().starts_with("/dev/fd/");
}

/// The file to rename over: where the links lead, even if nothing is there yet.
fs::path destination_of(const fs::path& path) {
  constexpr int max_links = 40;
  std::error_code missing;
  auto target = path;
  for (int links = 0; links < max_links && fs::is_symlink(target, missing); ++links) {
    target = target.parent_path() / fs::read_symlink(target, missing);
  }
  return target;
}

/// A new file beside the destination, removed unless it is renamed.
class Draft {
 public:
  explicit Draft(const fs::path& path) : destination_{destination_of(path)} {
    std::random_device entropy;
    path_ = destination_.parent_path() /
            fmt::format("{}{:08x}{:08x}", draft_prefix, entropy(), entropy());
    file_ = open_file(path_, O_WRONLY | O_CREAT | O_EXCL, quote(path.string()));
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  [[nodiscard]] const Descriptor& file() const { return file_; }

  void publish() const {
    std::error_code missing;
    if (const auto old = fs::status(destination_, missing); fs::exists(old)) {
      fs::permissions(path_, old.permissions(), missing);
    }
    if (fsync(file_.number()) != 0 || rename(path_.c_str(), destination_.c_str()) != 0) {
      cannot_write(destination_, last_system_error());
    }
  }

 private:
  fs::path destination_;
  fs::path path_;
  Descriptor file_;
};

void check_destination(const fs::path& path) {
  if (path == standard_output) {
    if ((fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY) {
      throw InvalidArgument{"cannot write standard output: it is closed"};
    }
    return;
  }
  std::error_code missing;
  if (!path.has_filename() || fs::is_directory(path, missing)) {
    cannot_write(path, "it is not the name of a file");
  }
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
    cannot_write(path, last_system_error());
  }
}

}  // namespace

bool is_draft(const fs::path& path) {
  return path.filename().string().starts_with(draft_prefix);
}

void check_replaceable(const fs::path& path) {
  check_destination(path);
  if (!is_written_in_place(path)) {
    const Draft trial{path};
  }
}

void replace_file(const fs::path& path, const std::function<void(const Descriptor&)>& write) {
  check_destination(path);
  if (is_written_in_place(path)) {
    // Opening standard output anew would fail for a socket, and hang for a pipe with no reader.
    write(path == standard_output ? Descriptor{dup(STDOUT_FILENO), "standard output"}
                                  : open_file(path, O_WRONLY | O_APPEND));
    return;
  }
  const Draft draft{path};
  write(draft.file());
  draft.publish();
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path, [&](const Descriptor& file) { file.write(contents); });
}

}  // namespace gpx::base
