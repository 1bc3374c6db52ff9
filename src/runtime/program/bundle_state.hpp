#pragma once

#include <vector>

#include <gpx/bundle.hpp>

#include "src/hal/program.hpp"

namespace gpx::detail {

struct BundleState {
  static constexpr const char* noun = "bundle";

  std::vector<backend::CodeObject> objects;
};

Bundle make_bundle(std::vector<backend::CodeObject> objects);

}  // namespace gpx::detail
