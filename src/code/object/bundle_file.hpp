#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/hal/program.hpp"

/// The format is in docs/programs.md.
namespace gpx::code {

std::string to_bundle_file(const std::vector<backend::CodeObject>& objects);

/// Throws InvalidArgument, with `name` and the cause, for a file that is not whole.
std::vector<backend::CodeObject> parse_bundle_file(std::string_view bytes, const std::string& name);

}  // namespace gpx::code
