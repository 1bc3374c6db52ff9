#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gpx::code {

/// The contents of the first section of this name in a 64-bit ELF file; empty if there is none.
std::string_view find_elf_section(std::string_view file, std::string_view name);

/// The contents of the first note of this owner and type in the `.note` section.
std::string_view find_elf_note(std::string_view file, std::string_view owner, unsigned type);

struct ElfFunction {
  std::string_view name;
  std::uint64_t address = 0;
  std::string_view code;
};

/// The functions that the `.symtab` section defines.
std::vector<ElfFunction> read_elf_functions(std::string_view file);

}  // namespace gpx::code
