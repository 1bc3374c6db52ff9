#pragma once

#include <elf.h>

#include <cstring>
#include <string_view>

/// The double's code is AMD's own code object, followed by a shared library for the host.
namespace gpx::doubles {

/// An ELF file's section headers stand at its end.
inline std::string_view elf_at(const char* start) {
  Elf64_Ehdr header{};
  std::memcpy(&header, start, sizeof(header));
  return {start, header.e_shoff + (std::size_t{header.e_shnum} * header.e_shentsize)};
}

}  // namespace gpx::doubles
