#pragma once

#include <string>

namespace gpx::compiler {

/// Every function of an AMD code object, as "SYMBOL:", its instructions and an empty line. Branches
/// go to labels, and "; calls SYMBOL" marks where a function's address is taken.
std::string disassemble(const std::string& code_object, const std::string& target);

}  // namespace gpx::compiler
