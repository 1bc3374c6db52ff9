#pragma once

#include <gpx/sampler.hpp>

#include "src/icd/objects/context.hpp"

namespace gpx::icd {

struct Sampler : ObjectOf<cl_sampler, CL_INVALID_SAMPLER> {
  std::shared_ptr<Context> context;
  gpx::Sampler value;
  std::vector<cl_sampler_properties> properties;
};

}  // namespace gpx::icd
