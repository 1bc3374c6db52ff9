#include "src/runtime/program/program_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/code/object/bundle_file.hpp"

namespace gpx::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".gpx-cache";
constexpr std::uint64_t default_bytes = std::uint64_t{512} << 20;

/// The path, then what changes when the file is replaced.
std::string stamp_of(const std::string& path) {
  std::error_code missing;
  return fmt::format("{}\n{} {}", path, fs::file_size(path, missing),
                     fs::last_write_time(path, missing).time_since_epoch().count());
}

/// A compiler that is gone could build nothing newer, so its programs stay good.
bool is_current(const std::string& stamp) {
  const auto path = stamp.substr(0, stamp.rfind('\n'));
  std::error_code missing;
  return !fs::exists(path, missing) || stamp_of(path) == stamp;
}

}  // namespace

std::optional<ProgramCache> ProgramCache::from_environment() {
  using base::environment_variable;
  const auto size = environment_variable("GPX_CACHE_SIZE");
  if (size == "0") {
    return std::nullopt;
  }
  const auto max_bytes = size ? base::parse_size(*size, "GPX_CACHE_SIZE") : default_bytes;
  for (const auto& [variable, below] :
       {std::pair{"GPX_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "gpx"}, {"HOME", ".cache/gpx"}}) {
    if (const auto folder = environment_variable(variable)) {
      return ProgramCache{fs::path{*folder} / below, max_bytes};
    }
  }
  return std::nullopt;
}

std::optional<backend::CodeObject> ProgramCache::find(const std::string& key) const {
  const auto path = folder_ / (key + extension);
  try {
    auto object =
        std::move(code::parse_bundle_file(base::read_file(path, max_bytes_), key).front());
    if (!std::ranges::all_of(object.compiler_files, is_current)) {
      return std::nullopt;
    }
    std::error_code read_only;
    fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
    return object;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void ProgramCache::store(const std::string& key, backend::CodeObject object) const {
  std::ranges::transform(object.compiler_files, object.compiler_files.begin(), stamp_of);
  const auto bytes = code::to_bundle_file({std::move(object)});
  try {
    if (bytes.size() <= max_bytes_) {
      fs::create_directories(folder_);
      base::replace_file(folder_ / (key + extension), bytes);
      remove_oldest();
    }
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the build still stands.
  }
}

void ProgramCache::remove_oldest() const {
  const auto abandoned = fs::file_time_type::clock::now() - std::chrono::hours{1};
  std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> files;
  std::error_code gone;  // Another process may remove the same files.
  for (const auto& entry : fs::directory_iterator{folder_}) {
    const auto time = entry.last_write_time(gone);
    const auto size = entry.file_size(gone);
    if (!gone && entry.path().extension() == extension) {
      files.emplace_back(time, size, entry.path());
    } else if (!gone && base::is_draft(entry.path()) && time < abandoned) {
      fs::remove(entry.path(), gone);
    }
  }
  std::ranges::sort(files, std::greater{});
  std::uint64_t total = 0;
  for (const auto& [time, size, path] : files) {
    total += size;
    if (total > max_bytes_) {
      fs::remove(path, gone);
    }
  }
}

}  // namespace gpx::detail
