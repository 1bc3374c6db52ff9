#pragma once

#include <vector>

#include <gpx/backend/program.hpp>
#include <gpx/bundle.hpp>

namespace gpx::detail {

struct BundleState {
  static constexpr const char* noun = "bundle";

  std::vector<backend::CodeObject> objects;
};

Bundle make_bundle(std::vector<backend::CodeObject> objects);

}  // namespace gpx::detail
