#include "src/hal/type_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "src/base/text.hpp"

namespace gpx::backend {
namespace {

struct Spelling {
  std::string_view name;
  ScalarType type;
  std::size_t size;
};

/// OpenCL's own spelling of each type stands first.
constexpr auto spellings = std::to_array<Spelling>({
    {"char", ScalarType::int8, 1},
    {"uchar", ScalarType::uint8, 1},
    {"short", ScalarType::int16, 2},
    {"ushort", ScalarType::uint16, 2},
    {"int", ScalarType::int32, 4},
    {"uint", ScalarType::uint32, 4},
    {"long", ScalarType::int64, 8},
    {"ulong", ScalarType::uint64, 8},
    {"half", ScalarType::float16, 2},
    {"float", ScalarType::float32, 4},
    {"double", ScalarType::float64, 8},
    {"signed char", ScalarType::int8, 1},
    {"unsigned char", ScalarType::uint8, 1},
    {"bool", ScalarType::uint8, 1},
    {"unsigned short", ScalarType::uint16, 2},
    {"unsigned int", ScalarType::uint32, 4},
    {"long long", ScalarType::int64, 8},
    {"unsigned long", ScalarType::uint64, 8},
    {"unsigned long long", ScalarType::uint64, 8},
    {"struct", ScalarType::unknown, 0},
});

const Spelling& spelling_of(ScalarType type) {
  return *std::ranges::find(spellings, type, &Spelling::type);
}

}  // namespace

std::size_t size_of(ScalarType type) {
  return spelling_of(type).size;
}

bool is_floating_point(ScalarType type) {
  return type >= ScalarType::float16;
}

std::string type_name_of(ScalarType type, std::size_t lanes) {
  return std::string{spelling_of(type).name} + (lanes > 1 ? std::to_string(lanes) : "");
}

std::string signature_of(const KernelInfo& kernel) {
  std::vector<std::string> parameters;
  for (const auto& parameter : kernel.parameters) {
    const auto type =
        parameter.type_name.empty() ? fmt::format("{} bytes", parameter.size) : parameter.type_name;
    parameters.push_back(parameter.name.empty() ? type : type + " " + parameter.name);
  }
  return fmt::format("{}({})", kernel.name, base::join(parameters));
}

bool read_type_name(std::string_view name, Parameter& parameter) {
  const auto base = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const auto lanes = base::parse_whole_number(name.substr(base.size())).value_or(1);
  const auto* spelling = std::ranges::find(spellings, base, &Spelling::name);
  constexpr std::array<std::size_t, 6> lane_counts{1, 2, 3, 4, 8, 16};
  if (spelling == spellings.end() || std::ranges::count(lane_counts, lanes) == 0) {
    return false;
  }
  parameter.scalar = spelling->type;
  parameter.lanes = lanes;
  return true;
}

bool may_be_sampler(const Parameter& parameter) {
  Parameter built_in;
  return parameter.kind == ParameterKind::value && parameter.size == sizeof(int) &&
         parameter.scalar != ScalarType::float32 && !parameter.type_name.empty() &&
         !read_type_name(parameter.type_name, built_in);
}

std::size_t opencl_size_of(ScalarType type, std::size_t lanes) {
  return size_of(type) * (lanes == 3 ? 4 : lanes);
}

}  // namespace gpx::backend
