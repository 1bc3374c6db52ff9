#pragma once

#include <string>

namespace gpx::exec {

/// Throws if gpx's OpenCL driver is not beside its library.
void require_driver();

/// Sets this process's environment so that every OpenCL loader finds gpx alone, with `devices`.
void show_only_gpx(const std::string& devices);

}  // namespace gpx::exec
