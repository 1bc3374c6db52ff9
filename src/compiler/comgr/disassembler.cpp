#include "src/compiler/comgr/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "src/base/text.hpp"
#include "src/code/metadata/elf.hpp"
#include "src/compiler/comgr/api.hpp"

namespace gpx::compiler {
namespace {

constexpr std::size_t word_bytes = 4;

struct Instruction {
  std::string text;
  std::size_t offset = 0;  ///< In its function.
  std::size_t bytes = 0;
};

/// What comgr's callbacks read and write.
struct Cursor {
  std::string_view code;
  std::string text;
};

template <class Number>
Number number_at(std::string_view code, std::size_t offset) {
  Number number{};
  code.copy(reinterpret_cast<char*>(&number), sizeof(number), offset);
  return number;
}

amd_comgr_disassembly_info_t create_decoder(const std::string& target) {
  const auto read = [](std::uint64_t from, char* to, std::uint64_t size, void* cursor) {
    const auto code = static_cast<Cursor*>(cursor)->code;
    return std::uint64_t{code.copy(to, size, std::min<std::size_t>(from, code.size()))};
  };
  const auto print = [](const char* text, void* cursor) {
    static_cast<Cursor*>(cursor)->text = base::trim(text);
  };
  amd_comgr_disassembly_info_t decoder{};
  check(amd_comgr_create_disassembly_info(("amdgcn-amd-amdhsa--" + target).c_str(), read, print,
                                          [](std::uint64_t, void*) {}, &decoder),
        "to disassemble for " + target);
  return decoder;
}

std::vector<Instruction> decode(amd_comgr_disassembly_info_t decoder, std::string_view code) {
  std::vector<Instruction> instructions;
  Cursor cursor{code, {}};
  for (std::size_t offset = 0; offset < code.size(); offset += instructions.back().bytes) {
    std::uint64_t bytes = 0;
    if (amd_comgr_disassemble_instruction(decoder, offset, &cursor, &bytes) !=
        AMD_COMGR_STATUS_SUCCESS) {
      cursor.text = fmt::format(".long {:#010x}", number_at<std::uint32_t>(code, offset));
      bytes = word_bytes;
    }
    instructions.push_back({cursor.text, offset, bytes});
  }
  return instructions;
}

/// Gives each branch the name of its target, and returns the labels by their offsets.
std::map<std::size_t, std::string> label_branches(std::vector<Instruction>& instructions,
                                                  std::string_view code, std::size_t first_label) {
  std::map<std::size_t, std::vector<Instruction*>> branches;
  for (auto& instruction : instructions) {
    if (instruction.text.starts_with("s_branch ") || instruction.text.starts_with("s_cbranch_")) {
      const auto words = number_at<std::int16_t>(code, instruction.offset) + 1;
      branches[instruction.offset + (static_cast<std::size_t>(words) * word_bytes)].push_back(
          &instruction);
    }
  }
  std::map<std::size_t, std::string> labels;
  for (const auto& [target, sources] : branches) {
    const auto label = fmt::format(".L{}", first_label + labels.size());
    labels[target] = label;
    for (auto* source : sources) {
      source->text = fmt::format("{} {}", base::before(source->text, " "), label);
    }
  }
  return labels;
}

/// A call adds a distance to the program counter, counted from the end of the `s_getpc_b64`.
void name_callees(std::vector<Instruction>& instructions, const code::ElfFunction& function,
                  const std::vector<code::ElfFunction>& functions) {
  std::uint64_t counter = 0;
  for (auto& [text, offset, bytes] : instructions) {
    if (text.starts_with("s_getpc_b64")) {
      counter = function.address + offset + bytes;
    } else if (counter != 0 && text.starts_with("s_add") && bytes == 2 * word_bytes) {
      const auto distance = number_at<std::int32_t>(function.code, offset + word_bytes);
      const auto callee = std::ranges::find(
          functions, counter + static_cast<std::uint64_t>(distance), &code::ElfFunction::address);
      text += callee != functions.end() ? fmt::format("  ; calls {}", callee->name) : "";
      counter = 0;
    }
  }
}

}  // namespace

std::string disassemble(const std::string& code_object, const std::string& target) {
  const auto decoder = create_decoder(target);
  const auto functions = code::read_elf_functions(code_object);
  std::string listing;
  std::size_t labels_so_far = 0;
  for (const auto& function : functions) {
    auto instructions = decode(decoder, function.code);
    const auto labels = label_branches(instructions, function.code, labels_so_far);
    labels_so_far += labels.size();
    name_callees(instructions, function, functions);
    listing += fmt::format("{}:\n", function.name);
    for (const auto& instruction : instructions) {
      if (const auto label = labels.find(instruction.offset); label != labels.end()) {
        listing += label->second + ":\n";
      }
      listing += "  " + instruction.text + "\n";
    }
    listing += "\n";
  }
  return listing;
}

}  // namespace gpx::compiler
