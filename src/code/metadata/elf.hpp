#pragma once

#include <string_view>

namespace gpx::code {

/// The contents of the first section of this name in a 64-bit ELF file; empty if there is none.
std::string_view find_elf_section(std::string_view file, std::string_view name);

/// The contents of the first note of this owner and type in the `.note` section.
std::string_view find_elf_note(std::string_view file, std::string_view owner, unsigned type);

}  // namespace gpx::code
