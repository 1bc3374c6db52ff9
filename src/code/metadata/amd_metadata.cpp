#include "src/code/metadata/amd_metadata.hpp"

#include <nlohmann/json.hpp>

#include "src/base/text.hpp"
#include "src/code/metadata/elf.hpp"

namespace gpx::code {
namespace {

using nlohmann::json;

constexpr unsigned metadata_note = 32;
constexpr std::size_t register_bytes = 4;

std::size_t number(const json& entry, const char* key) {
  return entry.value(key, std::size_t{0});
}

Parameter read_parameter(const json& argument) {
  Parameter parameter{.name = argument.value(".name", ""), .size = number(argument, ".size")};
  if (argument.value(".value_kind", "") == "global_buffer") {
    parameter.kind = ParameterKind::buffer;
  } else if (parameter.size == sizeof(void*)) {
    // With another size it may be a gpx::Local or gpx::Sampler, which only the C++ name tells.
    parameter.kind = ParameterKind::value;
  }
  return parameter;
}

backend::KernelDescription read_kernel(const json& entry) {
  KernelInfo info{.name = entry.value(".name", ""),
                  .max_group_size = number(entry, ".max_flat_workgroup_size"),
                  .local_bytes = number(entry, ".group_segment_fixed_size"),
                  .private_bytes = number(entry, ".private_segment_fixed_size"),
                  .registers = number(entry, ".vgpr_count"),
                  .spill_bytes = register_bytes * (number(entry, ".vgpr_spill_count") +
                                                   number(entry, ".sgpr_spill_count"))};
  if (const auto [x, y, z] = entry.value(".reqd_workgroup_size", backend::Extent{}); x != 0) {
    info.required_group_size = {x, y, z};
  }
  for (const auto& argument : entry.value(".args", json::array())) {
    if (!argument.value(".value_kind", "").starts_with("hidden_")) {
      info.parameters.push_back(read_parameter(argument));
    }
  }
  return {.info = info, .symbol = info.name};
}

json kernel_entries_of(std::string_view code_object) {
  const auto note = find_elf_note(code_object, "AMDGPU", metadata_note);
  const auto metadata = json::from_msgpack(note, /*strict=*/false, /*allow_exceptions=*/false);
  return metadata.is_object() ? metadata.value("amdhsa.kernels", json::array()) : json::array();
}

}  // namespace

std::vector<backend::KernelDescription> read_amd_kernels(std::string_view code_object) {
  std::vector<backend::KernelDescription> kernels;
  for (const auto& entry : kernel_entries_of(code_object)) {
    kernels.push_back(read_kernel(entry));
  }
  return kernels;
}

std::map<std::string, AmdResources> read_amd_resources(std::string_view code_object) {
  std::map<std::string, AmdResources> kernels;
  for (const auto& entry : kernel_entries_of(code_object)) {
    kernels[entry.value(".name", "")] = {
        .scalar_registers = number(entry, ".sgpr_count"),
        .accumulator_registers = entry.contains(".agpr_count")
                                     ? std::optional{number(entry, ".agpr_count")}
                                     : std::nullopt,
        .local_bytes = number(entry, ".group_segment_fixed_size"),
        .private_bytes = number(entry, ".private_segment_fixed_size"),
        .wave_size = number(entry, ".wavefront_size")};
  }
  return kernels;
}

std::string read_amd_compiler(std::string_view code_object) {
  // The device libraries and the linker add their names too; the last clang is the one that
  // compiled.
  std::string compiler = "clang";
  for (const auto& entry : base::split(find_elf_section(code_object, ".comment"), '\0')) {
    if (entry.find("clang version") != std::string::npos) {
      compiler = entry.substr(0, entry.find(" ("));
    }
  }
  return compiler;
}

}  // namespace gpx::code
