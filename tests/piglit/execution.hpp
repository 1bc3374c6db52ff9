#pragma once

#include <string>

#include <gpx/device.hpp>

#include "tests/piglit/test_file.hpp"

namespace gpx::piglit {

/// Runs one `[test]`. Returns the first wrong value, or nothing.
std::string run_test(const Device& device, const Program& program, const Section& test);

}  // namespace gpx::piglit
