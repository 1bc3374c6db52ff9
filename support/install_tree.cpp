#include "support/install_tree.hpp"

#include <dlfcn.h>

#include <gpx/version.hpp>

namespace gpx::support {

std::filesystem::path plugin_directory() {
  // The version's characters lie in the library itself, whichever module this copy is part of.
  Dl_info library{};
  dladdr(version().data(), &library);  // NOLINT(bugprone-suspicious-stringview-data-usage)
  std::error_code ignored;
  return std::filesystem::weakly_canonical(library.dli_fname, ignored).parent_path() / "gpx";
}

}  // namespace gpx::support
