#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "src/hal/program.hpp"

namespace gpx::detail {

/// Compiled programs on disk, one file each. A file appears whole or not at all, so processes need
/// no lock. The cache is disposable: whatever goes wrong with it only costs a build.
class ProgramCache {
 public:
  /// The cache that GPX_CACHE_DIR and GPX_CACHE_SIZE describe, or nothing if it is turned off.
  static std::optional<ProgramCache> from_environment();

  ProgramCache(std::filesystem::path folder, std::uint64_t max_bytes)
      : folder_{std::move(folder)}, max_bytes_{max_bytes} {}

  /// `key` is a digest.
  [[nodiscard]] std::optional<backend::CodeObject> find(const std::string& key) const;
  void store(const std::string& key, backend::CodeObject object) const;

 private:
  void remove_oldest() const;

  std::filesystem::path folder_;
  std::uint64_t max_bytes_;
};

}  // namespace gpx::detail
