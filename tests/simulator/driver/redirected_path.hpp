// Files that ROCm reads at fixed paths, and that lie elsewhere here.
#pragma once

#include <string>

namespace amd_sim {

class RedirectedPath {
 public:
  explicit RedirectedPath(const char* path);

  // The path as it was given, unless it is one of those.
  [[nodiscard]] const char* c_str() const {
    return replacement_.empty() ? original_ : replacement_.c_str();
  }

 private:
  const char* original_;
  std::string replacement_;
};

}  // namespace amd_sim
