#include "support/install_tree.hpp"

#include <dlfcn.h>
#include <link.h>

#include <gpx/version.hpp>

namespace gpx::support {

std::filesystem::path plugin_directory() {
  // The version's characters lie in the library itself, whichever module this copy is part of.
  Dl_info library{};
  dladdr(version().data(), &library);  // NOLINT(bugprone-suspicious-stringview-data-usage)
  std::error_code ignored;
  return std::filesystem::weakly_canonical(library.dli_fname, ignored).parent_path() / "gpx";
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

}  // namespace gpx::support
