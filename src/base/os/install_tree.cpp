#include "src/base/os/install_tree.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>

#include <algorithm>
#include <thread>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/countdown.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::base {
namespace {

/// How long a linker or an installer may take to put a file back.
constexpr std::chrono::seconds time_to_restore{3};

auto version_of(const struct stat& status) {
  return std::tuple{status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                    status.st_mtim.tv_nsec};
}

}  // namespace

std::filesystem::path plugin_directory() {
  // This code is linked into plugins and programs too, so it asks the loader where libgpx is.
  void* library = dlopen(GPX_SONAME, RTLD_LAZY | RTLD_NOLOAD);
  link_map* loaded = nullptr;
  if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) {
    throw RuntimeError{"cannot find gpx's plugins, since " GPX_SONAME " is not loaded"};
  }
  const std::filesystem::path path{loaded->l_name};
  dlclose(library);
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path, ignored).parent_path() / "gpx";
}

std::vector<std::string> loaded_files() {
  std::vector<std::string> files{std::filesystem::read_symlink("/proc/self/exe")};
  const auto add = [](dl_phdr_info* module, std::size_t /*size*/, void* list) {
    if (*module->dlpi_name == '/') {
      static_cast<std::vector<std::string>*>(list)->emplace_back(module->dlpi_name);
    }
    return 0;
  };
  dl_iterate_phdr(add, &files);
  return files;
}

BuildWatch::BuildWatch() {
  // The program itself comes first. It needs no watching, since children start from its open file.
  const auto loaded = loaded_files();
  std::for_each(loaded.begin() + 1, loaded.end(), [&](const auto& library) { watch(library); });
  std::error_code no_plugins;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{plugin_directory(), no_plugins}) {
    watch(entry.path());
  }
}

void BuildWatch::watch(const std::filesystem::path& path) {
  File file{path, {open(path.c_str(), O_RDONLY | O_CLOEXEC), quote(path.string())}};
  if (fstat(file.original.number(), &file.first_status) == 0 &&
      S_ISREG(file.first_status.st_mode)) {
    file.last_status = file.first_status;
    files_.push_back(std::move(file));
  }
}

bool BuildWatch::File::is_untouched() const {
  struct stat now{};
  // A file that was moved away and back differs only in the time of its last change of status.
  return stat(path.c_str(), &now) == 0 && version_of(now) == version_of(last_status) &&
         now.st_ctim.tv_sec == last_status.st_ctim.tv_sec &&
         now.st_ctim.tv_nsec == last_status.st_ctim.tv_nsec;
}

bool BuildWatch::File::is_restored() {
  struct stat kept{};
  // If the original was overwritten in place, nothing is left to compare with.
  if (fstat(original.number(), &kept) != 0 || version_of(kept) != version_of(first_status) ||
      stat(path.c_str(), &last_status) != 0 || last_status.st_size != kept.st_size) {
    return false;
  }
  try {
    const auto size = static_cast<std::size_t>(kept.st_size);
    return read_file(path, size) == read_file(original.path(), size);
  } catch (const InvalidArgument&) {
    return false;  // It is being replaced again.
  }
}

BuildWatch::State BuildWatch::check() {
  auto state = State::untouched;
  for (auto& file : files_) {
    if (file.is_untouched()) {
      continue;
    }
    state = State::restored;
    for (Countdown patience{time_to_restore}; !file.is_restored();
         std::this_thread::sleep_for(Countdown::max_sleep)) {
      if (patience.has_expired()) {
        throw RuntimeError{quote(file.path.string()) +
                           " was changed or removed during the run, as by a rebuild"};
      }
    }
  }
  return state;
}

}  // namespace gpx::base
