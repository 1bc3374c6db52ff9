#pragma once

#include <chrono>
#include <map>
#include <string>

#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// Lists each backend's devices once, in a worker of its own: two runtimes may abort one process.
class BackendLists {
 public:
  explicit BackendLists(std::chrono::duration<double> timeout) : timeout_{timeout} {}

  const BackendInfo& operator()(std::string_view name) {
    const auto [entry, is_new] = backends_.try_emplace(std::string{name});
    if (is_new) {
      Worker worker{timeout_};
      entry->second = worker.query_backend(name);
      worker.dismiss();
    }
    return entry->second;
  }

 private:
  std::chrono::duration<double> timeout_;
  std::map<std::string, BackendInfo> backends_;
};

}  // namespace gpx::bench
