#pragma once

#include <dlfcn.h>

#include <chrono>
#include <optional>
#include <thread>

#include "src/base/text.hpp"

namespace gpx::test {

/// The runtime's objects that this process holds. Only a layer can tell.
inline std::optional<long> live_objects() {
  const auto layer = base::environment_variable("OPENCL_LAYERS");
  void* count =
      dlsym(layer ? dlopen(layer->c_str(), RTLD_NOW) : RTLD_DEFAULT, "gpx_double_live_objects");
  return count != nullptr ? std::optional{reinterpret_cast<long (*)()>(count)()} : std::nullopt;
}

/// The same, after a wait for it to come down to `expected`: gpx releases some in the background.
inline std::optional<long> live_objects_on_the_way_to(std::optional<long> expected) {
  for (int tries = 0; tries < 5000 && live_objects() > expected; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return live_objects();
}

}  // namespace gpx::test
