#include "kernel_name.hpp"

#include <elf.h>

#include <cstring>
#include <map>
#include <optional>

namespace amd_sim {
namespace {

template <class T>
T read(Memory& memory, std::uint64_t address) {
  T value{};
  std::memcpy(&value, memory.translate(address, sizeof value), sizeof value);
  return value;
}

// The first loaded segment starts a page, and begins with the file's header.
std::optional<std::uint64_t> load_address(Memory& memory, std::uint64_t inside) {
  constexpr std::uint64_t page_size = 4096;
  const Memory::Range range = memory.range_at(inside);
  for (auto page = inside / page_size * page_size; range.holds(page, SELFMAG); page -= page_size) {
    if (std::memcmp(memory.translate(page, SELFMAG), ELFMAG, SELFMAG) == 0) {
      return page;
    }
  }
  return std::nullopt;
}

std::map<Elf64_Sxword, std::uint64_t> dynamic_entries(Memory& memory, std::uint64_t base) {
  std::map<Elf64_Sxword, std::uint64_t> entries;
  const auto header = read<Elf64_Ehdr>(memory, base);
  for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
    const auto segment =
        read<Elf64_Phdr>(memory, base + header.e_phoff + index * header.e_phentsize);
    if (segment.p_type != PT_DYNAMIC) {
      continue;
    }
    for (std::uint64_t offset = 0; offset < segment.p_filesz; offset += sizeof(Elf64_Dyn)) {
      const auto entry = read<Elf64_Dyn>(memory, base + segment.p_vaddr + offset);
      entries[entry.d_tag] = entry.d_un.d_val;
    }
  }
  return entries;
}

std::string read_text(Memory& memory, std::uint64_t address) {
  std::string text;
  while (const char letter = read<char>(memory, address++)) {
    text += letter;
  }
  return text;
}

}  // namespace

std::string kernel_name(Memory& memory, std::uint64_t kernel_descriptor) {
  const auto base = load_address(memory, kernel_descriptor);
  if (!base) {
    return "(ROCr)";
  }
  auto tables = dynamic_entries(memory, *base);
  // The second word of the hash table is the number of symbols.
  const auto count =
      tables.contains(DT_HASH) ? read<Elf64_Word>(memory, *base + tables[DT_HASH] + 4) : 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto symbol =
        read<Elf64_Sym>(memory, *base + tables[DT_SYMTAB] + index * sizeof(Elf64_Sym));
    if (*base + symbol.st_value == kernel_descriptor) {
      const auto name = read_text(memory, *base + tables[DT_STRTAB] + symbol.st_name);
      return name.substr(0, name.rfind(".kd"));
    }
  }
  return "at " + hex(kernel_descriptor);
}

}  // namespace amd_sim
