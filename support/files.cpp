#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <random>
#include <vector>

#include <gpx/error.hpp>

#include "support/text.hpp"

namespace gpx::support {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".gpx-draft-";

[[noreturn]] void cannot_write(const fs::path& path, const std::string& cause) {
  throw InvalidArgument{fmt::format("cannot write {}: {}", quote(path.string()), cause)};
}

void for_each_piece(const Descriptor& file, const std::function<void(std::string_view)>& take) {
  std::vector<char> piece(std::size_t{1} << 18);
  while (const auto count = file.read_some(piece)) {
    take({piece.data(), count});
  }
}

/// Renaming over /dev/null, or over the file behind /dev/stdout, would destroy it.
bool is_written_in_place(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || path.string().starts_with("/dev/std") ||
         path.string().starts_with("/dev/fd/");
}

/// The file to rename over: where the links lead, even if nothing is there yet.
fs::path destination_of(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code missing;
  auto target = path;
  for (int links = 0; links < most_links && fs::is_symlink(target, missing); ++links) {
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
  std::error_code missing;
  if (!path.has_filename() || fs::is_directory(path, missing)) {
    cannot_write(path, "it is not the name of a file");
  }
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
    cannot_write(path, last_system_error());
  }
}

}  // namespace

Descriptor open_file(const fs::path& path, int flags, std::string name) {
  if (name.empty()) {
    name = quote(path.string());
  }
  const int number = open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (number < 0) {
    const auto* action = (flags & O_ACCMODE) == O_RDONLY ? "read" : "write";
    throw InvalidArgument{fmt::format("cannot {} {}: {}", action, name, last_system_error())};
  }
  return {number, std::move(name)};
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes > most_bytes) {
      throw InvalidArgument{fmt::format("{} is larger than the limit of {}", quote(path.string()),
                                        format_bytes(most_bytes))};
    }
  };
  const auto file = open_file(path, O_RDONLY);
  check_size(file.size());
  std::string contents;
  contents.reserve(file.size());
  for_each_piece(file, [&](std::string_view piece) {
    check_size(contents.size() + piece.size());
    contents += piece;
  });
  return contents;
}

std::string clean_text(std::string_view text) {
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::vector<std::string> read_words(const std::filesystem::path& path) {
  // Boost's option parser takes quadratic time.
  constexpr std::size_t most_bytes = std::size_t{64} << 10;
  const auto text = clean_text(read_file(path, most_bytes));
  if (text.find('\0') != std::string::npos) {
    throw InvalidArgument{
        fmt::format("{} holds zero bytes, so it is not an options file; save it as UTF-8",
                    quote(path.string()))};
  }
  auto lines = split(replace_all(text, "\\\n", " "), '\n');
  std::erase_if(lines, [](const auto& line) { return line.starts_with('#'); });
  try {
    return split_words(join(lines, " "));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument{fmt::format("in {}: {}", quote(path.string()), error.what())};
  }
}

void print(std::string_view text) {
  Descriptor{dup(STDOUT_FILENO), "standard output"}.write(text);
}

void copy_rest(const Descriptor& from, const Descriptor& to) {
  for_each_piece(from, [&](std::string_view piece) { to.write(piece); });
}

Descriptor create_scratch_file() {
  const auto folder = environment_variable("TMPDIR").value_or("/var/tmp");
  auto path = folder + "/gpx-XXXXXX";
  const int number = mkostemp(path.data(), O_CLOEXEC);
  if (number < 0) {
    throw InvalidArgument{fmt::format("cannot write in {}: {}; set TMPDIR to a writable folder",
                                      quote(folder), last_system_error())};
  }
  unlink(path.c_str());
  return {number, fmt::format("a scratch file in {} (set by TMPDIR)", quote(folder))};
}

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
    write(open_file(path, O_WRONLY | O_APPEND));
    return;
  }
  const Draft draft{path};
  write(draft.file());
  draft.publish();
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path, [&](const Descriptor& file) { file.write(contents); });
}

}  // namespace gpx::support
