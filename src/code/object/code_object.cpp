#include "src/code/object/code_object.hpp"

#include <nlohmann/json.hpp>

#include <gpx/error.hpp>

namespace gpx {

// Stored by name, so that the enumerations may be reordered.
NLOHMANN_JSON_SERIALIZE_ENUM(ParameterKind, {{ParameterKind::unknown, "unknown"},
                                             {ParameterKind::value, "value"},
                                             {ParameterKind::buffer, "buffer"},
                                             {ParameterKind::local_memory, "local"},
                                             {ParameterKind::image, "image"},
                                             {ParameterKind::sampler, "sampler"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ScalarType, {{ScalarType::unknown, "unknown"},
                                          {ScalarType::int8, "char"},
                                          {ScalarType::uint8, "uchar"},
                                          {ScalarType::int16, "short"},
                                          {ScalarType::uint16, "ushort"},
                                          {ScalarType::int32, "int"},
                                          {ScalarType::uint32, "uint"},
                                          {ScalarType::int64, "long"},
                                          {ScalarType::uint64, "ulong"},
                                          {ScalarType::float16, "half"},
                                          {ScalarType::float32, "float"},
                                          {ScalarType::float64, "double"}})

void to_json(nlohmann::json& document, const Parameter& parameter) {
  document = {{"kind", parameter.kind},           {"name", parameter.name},
              {"type_name", parameter.type_name}, {"scalar", parameter.scalar},
              {"lanes", parameter.lanes},         {"size", parameter.size}};
  if (parameter.element_size != 0) {
    document["element_size"] = parameter.element_size;
  }
  if (!parameter.qualifiers.empty()) {
    document["qualifiers"] = parameter.qualifiers;
  }
}

void from_json(const nlohmann::json& document, Parameter& parameter) {
  parameter = {.kind = document.at("kind"),
               .name = document.at("name"),
               .type_name = document.at("type_name"),
               .scalar = document.at("scalar"),
               .lanes = document.at("lanes"),
               .size = document.at("size"),
               .element_size = document.value("element_size", std::size_t{0}),
               .qualifiers = document.value("qualifiers", std::vector<std::string>{})};
}

namespace code {
namespace {

using nlohmann::json;
using Strings = std::vector<std::string>;

json as_binary(const std::string& bytes) {
  return json::binary({bytes.begin(), bytes.end()});
}

std::string bytes_in(const json& binary) {
  return {binary.get_binary().begin(), binary.get_binary().end()};
}

json to_document(const backend::KernelDescription& kernel) {
  const auto& info = kernel.info;
  json document{{"name", info.name},
                {"symbol", kernel.symbol},
                {"parameters", info.parameters},
                {"max_group_size", info.max_group_size},
                {"local_bytes", info.local_bytes},
                {"private_bytes", info.private_bytes},
                {"attributes", info.attributes},
                {"wide_symbol", kernel.wide_symbol},
                {"dynamic_local_start", kernel.dynamic_local_start},
                {"emulates_images", kernel.emulates_images},
                {"knows_bgra", kernel.knows_bgra},
                {"takes_grid", kernel.takes_grid},
                {"takes_extra_local", kernel.takes_extra_local},
                {"hidden_arguments", kernel.hidden_arguments},
                {"can_split_grid", kernel.can_split_grid},
                {"takes_texture_images", kernel.takes_texture_images},
                {"can_widen", kernel.can_widen},
                {"can_specialize_images", kernel.can_specialize_images}};
  if (const auto& size = info.required_group_size; size.dimensions() != 0) {
    document["required_group_size"] = {size[0], size[1], size[2]};
  }
  if (info.registers) {
    document["registers"] = *info.registers;
  }
  if (info.spill_bytes) {
    document["spill_bytes"] = *info.spill_bytes;
  }
  return document;
}

backend::KernelDescription to_kernel(const json& document) {
  backend::KernelDescription kernel{
      .info = KernelInfo{.name = document.at("name"),
                         .parameters = document.at("parameters"),
                         .max_group_size = document.at("max_group_size"),
                         .local_bytes = document.at("local_bytes"),
                         .private_bytes = document.at("private_bytes")},
      .symbol = document.at("symbol"),
      .wide_symbol = document.at("wide_symbol"),
      .takes_grid = document.at("takes_grid"),
      .takes_extra_local = document.at("takes_extra_local"),
      .dynamic_local_start = document.at("dynamic_local_start"),
      .emulates_images = document.at("emulates_images")};
  // Version 1 has none of these.
  kernel.info.attributes = document.value("attributes", "");
  kernel.knows_bgra = document.value("knows_bgra", false);
  kernel.hidden_arguments = document.value("hidden_arguments", Strings{});
  kernel.can_split_grid = document.value("can_split_grid", false);
  kernel.takes_texture_images = document.value("takes_texture_images", false);
  kernel.can_widen = document.value("can_widen", false);
  kernel.can_specialize_images = document.value("can_specialize_images", false);
  if (document.contains("required_group_size")) {
    const auto [x, y, z] = document.at("required_group_size").get<backend::Extent>();
    kernel.info.required_group_size = {x, y, z};
  }
  if (document.contains("registers")) {
    kernel.info.registers = document.at("registers").get<std::size_t>();
  }
  if (document.contains("spill_bytes")) {
    kernel.info.spill_bytes = document.at("spill_bytes").get<std::size_t>();
  }
  return kernel;
}

}  // namespace

std::string serialize(const backend::CodeObject& object) {
  json document{{"backend", object.backend},
                {"target", object.target},
                {"compiler_files", object.compiler_files},
                {"compiler", object.description.compiler},
                {"log", object.description.log},
                {"kernels", json::array()},
                {"printf_strings", object.description.printf_strings},
                {"code", as_binary(object.code)},
                {"source_module", as_binary(object.source_module)},
                {"wide_module", as_binary(object.wide_module)},
                {"options", object.options},
                {"ptx", as_binary(object.ptx)}};
  for (const auto& kernel : object.description.kernels) {
    document["kernels"].push_back(to_document(kernel));
  }
  std::string bytes;
  json::to_cbor(document, bytes);
  return bytes;
}

backend::CodeObject parse_code_object(std::string_view bytes) {
  try {
    const auto document = json::from_cbor(bytes);
    backend::CodeObject object{
        .backend = document.at("backend"),
        .target = document.at("target"),
        .description = backend::ProgramDescription{.compiler = document.at("compiler"),
                                                   .log = document.at("log"),
                                                   .printf_strings =
                                                       document.value("printf_strings", Strings{})},
        .code = bytes_in(document.at("code")),
        .compiler_files = document.at("compiler_files"),
        .source_module = bytes_in(document.value("source_module", as_binary(""))),
        .wide_module = bytes_in(document.value("wide_module", as_binary(""))),
        .options = document.value("options", Strings{}),
        .ptx = bytes_in(document.value("ptx", as_binary("")))};
    for (const auto& kernel : document.at("kernels")) {
      object.description.kernels.push_back(to_kernel(kernel));
    }
    return object;
  } catch (const json::exception& error) {
    throw InvalidArgument{std::string{"a compiled program cannot be read: "} + error.what()};
  }
}

}  // namespace code
}  // namespace gpx
