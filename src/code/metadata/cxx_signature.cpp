#include "src/code/metadata/cxx_signature.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::code {
namespace {

struct Declaration {
  std::string name;
  std::vector<std::string> types;
};

/// Splits "void scale<4>(float*, pair<int, int>)". It reads backwards, since the last parentheses
/// are always those of the parameter list.
Declaration split_declaration(std::string_view text) {
  Declaration declaration;
  int depth = 0;
  auto end = text.size() - 1;
  for (auto at = text.size(); at-- > 0;) {
    const char c = text[at];
    depth += static_cast<int>(c == ')' || c == '>') - static_cast<int>(c == '(' || c == '<');
    if ((depth == 0 || (depth == 1 && c == ',')) && end > at + 1) {
      declaration.types.emplace(declaration.types.begin(),
                                base::trim(text.substr(at + 1, end - at - 1)));
      end = at;
    }
    if (depth == 0) {
      declaration.name = text.substr(0, at);
      break;
    }
  }
  if (declaration.name.starts_with("void ")) {
    declaration.name.erase(0, 5);
  }
  return declaration;
}

/// AMD's "HIP_vector_type<float, 4u>" is NVIDIA's and OpenCL's "float4".
std::string plain_name_of(const std::string& type) {
  constexpr std::string_view vector = "HIP_vector_type<";
  const auto comma = type.find(',');
  const auto close = type.find("u>");
  Parameter lane;
  if (!type.starts_with(vector) || close == std::string::npos ||
      !backend::read_type_name(type.substr(vector.size(), comma - vector.size()), lane)) {
    return type;
  }
  const auto lanes = base::parse_whole_number(type.substr(comma + 2, close - comma - 2));
  return backend::type_name_of(lane.scalar, lanes.value_or(1)) + type.substr(close + 2);
}

void read_type(const std::string& spelling, Parameter& parameter) {
  constexpr std::string_view local = "gpx::Local<";
  parameter.type_name = plain_name_of(spelling);
  parameter.scalar = ScalarType::unknown;
  auto element = parameter.type_name;
  if (element.starts_with(local)) {
    parameter.kind = ParameterKind::local_memory;
    element = plain_name_of(element.substr(local.size(), element.size() - local.size() - 1));
  } else if (element.starts_with("gpx::Image")) {
    parameter.kind = ParameterKind::image;
  } else if (element == "gpx::Sampler") {
    parameter.kind = ParameterKind::sampler;
  } else if (element.ends_with('*')) {
    parameter.kind = ParameterKind::buffer;
    element.pop_back();
  } else {
    parameter.kind = ParameterKind::value;
  }
  backend::read_type_name(base::trim(base::replace_all(element, " const", "")), parameter);
}

}  // namespace

std::string demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) {
    return "";
  }
  const std::unique_ptr<char, void (*)(void*)> text{
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free};
  return text ? text.get() : "";
}

void read_cxx_signature(backend::KernelDescription& kernel) {
  kernel.takes_extra_local = true;
  const auto text = demangle(kernel.symbol);
  if (!text.ends_with(')')) {
    return;
  }
  const auto [name, types] = split_declaration(text);
  auto& parameters = kernel.info.parameters;
  kernel.info.name = name;
  if (types.size() != parameters.size()) {
    return;
  }
  for (std::size_t index = 0; index < types.size(); ++index) {
    read_type(types[index], parameters[index]);
  }
  // `extern __shared__` starts where the first gpx::Local does.
  kernel.takes_extra_local =
      std::ranges::count(parameters, ParameterKind::local_memory, &Parameter::kind) == 0;
  if (!types.empty() && types.back() == "gpx::Grid") {
    kernel.takes_grid = true;
    parameters.pop_back();
  }
}

}  // namespace gpx::code
