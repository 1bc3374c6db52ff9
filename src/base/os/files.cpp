#include "src/base/os/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <vector>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::base {
namespace {

namespace fs = std::filesystem;

void for_each_piece(const Descriptor& file, const std::function<void(std::string_view)>& take) {
  std::vector<char> piece(std::size_t{1} << 18);
  while (const auto count = file.read_some(piece)) {
    take({piece.data(), count});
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

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes > max_bytes) {
      throw InvalidArgument{fmt::format("{} is larger than the limit of {}", quote(path.string()),
                                        format_bytes(max_bytes))};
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

}  // namespace gpx::base
