#include "src/base/os/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <glob.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <vector>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::base {
namespace {

namespace fs = std::filesystem;

/// Returns false as soon as the file has given more than `max_bytes`.
bool for_each_piece(const Descriptor& file, std::size_t max_bytes,
                    const std::function<void(std::string_view)>& take) {
  std::vector<char> piece(std::size_t{1} << 18);
  while (const auto count = file.read_some(piece)) {
    if (count > max_bytes) {
      return false;
    }
    max_bytes -= count;
    take({piece.data(), count});
  }
  return true;
}

[[noreturn]] void refuse_scratch_root() {
  const auto cause = last_system_error();
  throw InvalidArgument{fmt::format("cannot write in {}: {}; set TMPDIR to a writable folder",
                                    quote(scratch_root()), cause)};
}

}  // namespace

std::string scratch_root() {
  return environment_variable("TMPDIR").value_or("/var/tmp");
}

std::vector<fs::path> paths_matching(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), GLOB_BRACE, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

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

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const auto file = open_file(path, O_RDONLY);
  std::string contents;
  contents.reserve(file.size() <= max_bytes ? file.size() : 0);
  if (file.size() > max_bytes ||
      !for_each_piece(file, max_bytes, [&](std::string_view piece) { contents += piece; })) {
    throw InvalidArgument{fmt::format("{} is larger than the limit of {}", quote(path.string()),
                                      format_bytes(max_bytes))};
  }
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
  constexpr std::size_t max_bytes = std::size_t{64} << 10;
  const auto text = clean_text(read_file(path, max_bytes));
  if (text.find('\0') != std::string::npos) {
    throw InvalidArgument{
        fmt::format("{} holds zero bytes, so it is not an options file; save it as UTF-8",
                    quote(path.string()))};
  }
  auto lines = split(text, '\n');
  std::erase_if(lines, [](const auto& line) { return line.starts_with('#'); });
  for (auto& line : lines) {
    if (line.ends_with('\\')) {
      line.pop_back();
    }
  }
  try {
    return split_words(join(lines, " "));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument{fmt::format("in {}: {}", quote(path.string()), error.what())};
  }
}

void print(std::string_view text) {
  Descriptor{dup(STDOUT_FILENO), "standard output"}.write(text);
}

bool copy_rest(const Descriptor& from, const Descriptor& to, std::size_t max_bytes) {
  return for_each_piece(from, max_bytes, [&](std::string_view piece) { to.write(piece); });
}

Descriptor create_scratch_file() {
  auto path = scratch_root() + "/gpx-XXXXXX";
  const int number = mkostemp(path.data(), O_CLOEXEC);
  if (number < 0) {
    refuse_scratch_root();
  }
  unlink(path.c_str());
  return {number, fmt::format("a scratch file in {} (set by TMPDIR)", quote(scratch_root()))};
}

ScratchFolder::ScratchFolder() {
  auto path = scratch_root() + "/gpx-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    refuse_scratch_root();
  }
  path_ = fs::absolute(path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gpx::base
