#include "assembler.hpp"

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif
#include <elf.h>

#include <cstring>

#include "../isa/decode/disassembler.hpp"

namespace amd_sim {
namespace {

template <class T>
T read_at(const std::string& file, std::size_t offset) {
  T value{};
  std::memcpy(&value, &file.at(offset), sizeof value);
  return value;
}

std::string executable_section(const std::string& file) {
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  for (std::size_t index = 0; index < header.e_shnum; ++index) {
    const auto section = read_at<Elf64_Shdr>(file, header.e_shoff + index * header.e_shentsize);
    if ((section.sh_flags & SHF_EXECINSTR) != 0) {
      return file.substr(section.sh_offset, section.sh_size);
    }
  }
  throw std::invalid_argument("the object has no code");
}

}  // namespace

std::string assemble(Target target, const std::string& text) {
  const auto check = [&](amd_comgr_status_t status) {
    if (status != AMD_COMGR_STATUS_SUCCESS) {
      throw std::invalid_argument("this does not assemble: " + text);
    }
  };
  amd_comgr_data_t source{};
  amd_comgr_data_set_t inputs{};
  amd_comgr_data_set_t outputs{};
  amd_comgr_action_info_t action{};
  check(amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &source));
  check(amd_comgr_set_data(source, text.size(), text.data()));
  check(amd_comgr_set_data_name(source, "kernel.s"));
  check(amd_comgr_create_data_set(&inputs));
  check(amd_comgr_create_data_set(&outputs));
  check(amd_comgr_data_set_add(inputs, source));
  check(amd_comgr_create_action_info(&action));
  check(amd_comgr_action_info_set_isa_name(action, isa_name(target).c_str()));
  check(amd_comgr_do_action(AMD_COMGR_ACTION_ASSEMBLE_SOURCE_TO_RELOCATABLE, action, inputs,
                            outputs));

  amd_comgr_data_t object{};
  std::size_t size = 0;
  check(amd_comgr_action_data_get_data(outputs, AMD_COMGR_DATA_KIND_RELOCATABLE, 0, &object));
  check(amd_comgr_get_data(object, &size, nullptr));
  std::string file(size, '\0');
  check(amd_comgr_get_data(object, &size, file.data()));

  check(amd_comgr_release_data(object));
  check(amd_comgr_release_data(source));
  check(amd_comgr_destroy_data_set(inputs));
  check(amd_comgr_destroy_data_set(outputs));
  check(amd_comgr_destroy_action_info(action));
  return executable_section(file);
}

}  // namespace amd_sim
