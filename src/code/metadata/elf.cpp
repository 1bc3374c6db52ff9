#include "src/code/metadata/elf.hpp"

#include <elf.h>

#include <algorithm>

namespace gpx::code {
namespace {

/// The result is cut short where the file ends.
std::string_view part_of(std::string_view bytes, std::size_t offset,
                         std::size_t size = std::string_view::npos) {
  return bytes.substr(std::min(offset, bytes.size()), size);
}

/// Bytes past the end of the file read as zero.
template <class Record>
Record read_record(std::string_view bytes, std::size_t offset) {
  Record record{};
  part_of(bytes, offset).copy(reinterpret_cast<char*>(&record), sizeof(record));
  return record;
}

std::string_view until_zero(std::string_view text) {
  return text.substr(0, text.find('\0'));
}

Elf64_Shdr section_header(std::string_view file, std::size_t index) {
  const auto header = read_record<Elf64_Ehdr>(file, 0);
  return read_record<Elf64_Shdr>(file, header.e_shoff + (index * header.e_shentsize));
}

}  // namespace

std::string_view find_elf_section(std::string_view file, std::string_view name) {
  const auto header = read_record<Elf64_Ehdr>(file, 0);
  if (!file.starts_with(ELFMAG) || header.e_ident[EI_CLASS] != ELFCLASS64) {
    return {};
  }
  const auto names = part_of(file, section_header(file, header.e_shstrndx).sh_offset);
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    if (const auto found = section_header(file, index);
        until_zero(part_of(names, found.sh_name)) == name) {
      return part_of(file, found.sh_offset, found.sh_size);
    }
  }
  return {};
}

std::string_view find_elf_note(std::string_view file, std::string_view owner, unsigned type) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (auto notes = find_elf_section(file, ".note"); !notes.empty();) {
    const auto note = read_record<Elf64_Nhdr>(notes, 0);
    const auto contents = sizeof(note) + padded(note.n_namesz);
    if (note.n_type == type && until_zero(part_of(notes, sizeof(note), note.n_namesz)) == owner) {
      return part_of(notes, contents, note.n_descsz);
    }
    notes = part_of(notes, contents + padded(note.n_descsz));
  }
  return {};
}

std::vector<ElfFunction> read_elf_functions(std::string_view file) {
  const auto symbols = find_elf_section(file, ".symtab");
  const auto names = find_elf_section(file, ".strtab");
  std::vector<ElfFunction> functions;
  for (std::size_t offset = 0; offset < symbols.size(); offset += sizeof(Elf64_Sym)) {
    const auto symbol = read_record<Elf64_Sym>(symbols, offset);
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size != 0) {
      const auto section = section_header(file, symbol.st_shndx);
      functions.push_back(
          {until_zero(part_of(names, symbol.st_name)), symbol.st_value,
           part_of(file, section.sh_offset + symbol.st_value - section.sh_addr, symbol.st_size)});
    }
  }
  return functions;
}

}  // namespace gpx::code
