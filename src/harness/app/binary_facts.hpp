#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <gpx/bench/values.hpp>

#include "src/hal/program.hpp"

namespace gpx::bench {

/// Reads the binaries that the hooks saved: gpx's bundles, AMD's code objects and NVIDIA's PTX.
class BinaryFacts {
 public:
  explicit BinaryFacts(std::filesystem::path folder) : folder_{std::move(folder)} {}

  /// Under the names that `describe_launch` gives them. Empty for any other kind of binary.
  Values of(const std::string& file, const std::string& kernel);

 private:
  std::filesystem::path folder_;
  std::map<std::string, backend::ProgramDescription> programs_;
};

}  // namespace gpx::bench
