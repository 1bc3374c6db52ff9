#include "src/base/os/install_tree.hpp"

#include <dlfcn.h>
#include <link.h>

#include <gpx/error.hpp>

namespace gpx::base {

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

}  // namespace gpx::base
