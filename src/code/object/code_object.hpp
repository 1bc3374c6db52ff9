#pragma once

#include <string>
#include <string_view>

#include "src/hal/program.hpp"

namespace gpx::code {

/// As CBOR.
std::string serialize(const backend::CodeObject& object);
/// Throws InvalidArgument for anything that `serialize` did not write.
backend::CodeObject parse_code_object(std::string_view bytes);

}  // namespace gpx::code
