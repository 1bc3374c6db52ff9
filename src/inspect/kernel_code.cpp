#include "src/inspect/kernel_code.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

namespace gpx::inspect {
namespace {

using cli::Json;

constexpr auto counts = std::to_array<std::pair<const char*, KernelCode::Count KernelCode::*>>({
    {"registers", &KernelCode::registers},
    {"accumulator_registers", &KernelCode::accumulator_registers},
    {"scalar_registers", &KernelCode::scalar_registers},
    {"spill_bytes", &KernelCode::spill_bytes},
    {"private_bytes", &KernelCode::private_bytes},
    {"local_bytes", &KernelCode::local_bytes},
    {"wave_size", &KernelCode::wave_size},
    {"group_size", &KernelCode::group_size},
    {"code_bytes", &KernelCode::code_bytes},
});

std::size_t count_in(const Json& json) {
  if (!json.is_number_unsigned()) {
    throw InvalidArgument{"a kernel's counts must be whole numbers"};
  }
  return json;
}

}  // namespace

Json encode_kernel(const KernelCode& kernel) {
  Json json{{"name", kernel.name}, {"instruction_set", kernel.instruction_set}};
  for (const auto& [name, member] : counts) {
    json[name] = kernel.*member ? Json(*(kernel.*member)) : Json{};
  }
  json["occupancy"] = json["instructions"] = nullptr;
  if (const auto& occupancy = kernel.occupancy) {
    json["occupancy"] = {
        {"waves", occupancy->waves},
        {"max_waves", occupancy->max_waves},
        {"limited_by", occupancy->limit.empty() ? Json{} : Json(occupancy->limit)}};
  }
  for (std::size_t index = 0; kernel.instructions && index < instruction_classes.size(); ++index) {
    json["instructions"][std::string{instruction_classes.at(index)}] =
        kernel.instructions->at(index);
  }
  if (kernel.costly_instructions) {
    json["costly_instructions"] = *kernel.costly_instructions;
  }
  if (kernel.is_rebuilt) {
    json["rebuilt"] = true;
  }
  if (!kernel.assembly.empty()) {
    json["assembly"] = kernel.assembly;
  }
  if (!kernel.why_no_assembly.empty()) {
    json["no_assembly"] = kernel.why_no_assembly;
  }
  return json;
}

KernelCode decode_kernel(const Json& json) {
  const auto has = [](const Json& object, const char* name) {
    return !object.value(name, Json{}).is_null();
  };
  KernelCode kernel{.name = json.at("name"),
                    .instruction_set = json.value("instruction_set", ""),
                    .is_rebuilt = json.value("rebuilt", false),
                    .assembly = json.value("assembly", ""),
                    .why_no_assembly = json.value("no_assembly", "")};
  for (const auto& [name, member] : counts) {
    if (has(json, name)) {
      kernel.*member = count_in(json.at(name));
    }
  }
  if (has(json, "occupancy")) {
    const auto& occupancy = json.at("occupancy");
    kernel.occupancy = {count_in(occupancy.at("waves")), count_in(occupancy.at("max_waves")),
                        has(occupancy, "limited_by") ? occupancy.value("limited_by", "") : ""};
  }
  if (has(json, "instructions")) {
    auto& instructions = kernel.instructions.emplace();
    for (std::size_t index = 0; index < instructions.size(); ++index) {
      instructions.at(index) = count_in(
          json.at("instructions").value(std::string{instruction_classes.at(index)}, Json(0U)));
    }
  }
  if (has(json, "costly_instructions")) {
    auto& costly = kernel.costly_instructions.emplace();
    for (const auto& [opcode, count] : json.at("costly_instructions").items()) {
      costly[opcode] = count_in(count);
    }
  }
  return kernel;
}

std::string waves_text(const Occupancy& occupancy) {
  return fmt::format("{} of {}", occupancy.waves, occupancy.max_waves);
}

std::vector<std::pair<std::string, std::string>> labelled_facts_of(const KernelCode& kernel) {
  std::vector<std::pair<std::string, std::string>> facts;
  for (const auto& [name, member] : counts) {
    if (const auto& count = kernel.*member) {
      facts.emplace_back(name, std::to_string(*count));
    }
  }
  if (const auto& occupancy = kernel.occupancy) {
    facts.emplace_back("occupancy", waves_text(*occupancy));
    facts.emplace_back("limited_by", occupancy->limit.empty() ? "-" : occupancy->limit);
  }
  if (const auto& instructions = kernel.instructions) {
    facts.emplace_back("instructions", std::to_string(total_of(*instructions)));
    for (std::size_t index = 0; index < instructions->size(); ++index) {
      facts.emplace_back(fmt::format("instructions.{}", instruction_classes.at(index)),
                         std::to_string(instructions->at(index)));
    }
  }
  if (kernel.is_rebuilt) {
    facts.emplace_back("rebuilt", "at launch");
  }
  return facts;
}

}  // namespace gpx::inspect
