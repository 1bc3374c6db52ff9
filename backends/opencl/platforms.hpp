#pragma once

#include <vector>

#include "backends/opencl/api.hpp"

namespace gpx::opencl {

/// Lets the loader start, which may ask every driver for its devices, gpx's own among them.
void start_loader();

/// Every platform but gpx's own: the loader's, or those of the drivers in GPX_OPENCL_VENDORS.
/// Throws NoDevice if there is none.
std::vector<cl_platform_id> list_platforms();

std::string name_of(cl_platform_id platform);

}  // namespace gpx::opencl
