#include "redirected_path.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "model.hpp"

namespace amd_sim {
namespace {

constexpr std::string_view topology = "/sys/devices/virtual/kfd/kfd/topology";

// driver/Topology.cmake writes the driver's description of the machine beside this library.
std::string in_own_topology(std::string_view path) {
  Dl_info library{};
  dladdr(&model(), &library);
  const std::string_view file = library.dli_fname;
  return std::string{file.substr(0, file.rfind('/') + 1)} + "topology/" + model().name +
         std::string{path.substr(topology.size())};
}

// Debian's comgr has precompiled headers, which name clang's own by their installed paths.
bool is_of_clang(std::string_view path) {
  return path.starts_with("/usr/lib/llvm-") && path.find("/lib/clang/") != std::string_view::npos;
}

// Empty if the runtime came without that file.
std::string in_runtime(const char* path) {
  const char* runtime = std::getenv("AMD_SIM_RUNTIME");
  const std::string unpacked = runtime != nullptr ? runtime + std::string{path} : "";
  return access(unpacked.c_str(), F_OK) == 0 ? unpacked : "";
}

}  // namespace

RedirectedPath::RedirectedPath(const char* path) : original_{path} {
  const std::string_view name = path != nullptr ? path : "";
  if (name.starts_with(topology)) {
    replacement_ = in_own_topology(name);
  } else if (is_of_clang(name)) {
    replacement_ = in_runtime(path);
  }
}

}  // namespace amd_sim
