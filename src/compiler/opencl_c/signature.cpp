#include "src/compiler/opencl_c/signature.hpp"

#include <fmt/format.h>

#include <map>
#include <string>

#include <gpx/error.hpp>

#include "src/hal/type_names.hpp"

namespace gpx::compiler {
namespace {

/// Parameters by an expression that has their type, or that of their elements.
using ProbedTypes = std::map<std::string, std::vector<Parameter*>>;

/// A probe answers with the scalar times this, plus the lanes.
constexpr std::size_t scalar_step = 32;

/// Defines GPX_TYPE_OF(x), which is 0 for anything but a built-in scalar or vector.
std::string type_of_macro() {
  std::string text = R"(
#define GPX_IS(x, T) __builtin_types_compatible_p(__typeof__(x), T)
#define GPX_SCALAR(x, T, n) (GPX_IS(x, T) * (n + 1))
#define GPX_VECTOR(x, T, n) (GPX_IS(x, T##2) * (n + 2) + GPX_IS(x, T##3) * (n + 3) + \
  GPX_IS(x, T##4) * (n + 4) + GPX_IS(x, T##8) * (n + 8) + GPX_IS(x, T##16) * (n + 16))
#define GPX_EITHER(x, T, n) (GPX_SCALAR(x, T, n) + GPX_VECTOR(x, T, n))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define GPX_HALF GPX_EITHER
#else
#define GPX_HALF GPX_SCALAR
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GPX_DOUBLE GPX_EITHER
#else
#define GPX_DOUBLE(x, T, n) 0
#endif
)";
  using enum ScalarType;
  const auto code = [](ScalarType scalar) {
    return static_cast<std::size_t>(scalar) * scalar_step;
  };
  auto sum = fmt::format(
      "GPX_SCALAR(x, signed char, {}) + GPX_HALF(x, half, {}) + GPX_DOUBLE(x, double, {})",
      code(int8), code(float16), code(float64));
  for (const auto scalar : {int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32}) {
    sum += fmt::format(" + GPX_EITHER(x, {}, {})", backend::type_name_of(scalar, 1), code(scalar));
  }
  // Programs switch precision with macros such as `#define float double`.
  return text +
         "#undef half\n#undef float\n#undef double\n#undef int\n#undef long\n#define "
         "GPX_TYPE_OF(x) (" +
         sum + ")\n";
}

void take_answer(Parameter& parameter, std::size_t size, std::size_t type) {
  if (type != 0) {
    parameter.scalar = static_cast<ScalarType>(type / scalar_step);
    parameter.lanes = type % scalar_step;
  }
  if (parameter.kind == ParameterKind::value) {
    parameter.size = size;
  } else if (type == 0) {
    parameter.element_size = size;
  }
}

/// Each probe is a kernel that is never run: its required group size carries the answers.
bool try_probes(const ProbedTypes& types, const ProbeBuilder& build) {
  auto text = type_of_macro();
  std::vector<std::string> names;
  for (const auto& [expression, parameters] : types) {
    names.push_back(fmt::format("gpx_probe_{}", names.size()));
    text += fmt::format(
        "__kernel __attribute__((reqd_work_group_size(sizeof({0}), GPX_TYPE_OF({0}) + 1, 1))) "
        "void {1}(int gpx_unused) {{}}\n",
        expression, names.back());
  }
  try {
    const auto answers = build(text, names);
    auto answer = answers.begin();
    for (const auto& [expression, parameters] : types) {
      for (auto* parameter : parameters) {
        take_answer(*parameter, (*answer)[0], (*answer)[1] - 1);
      }
      ++answer;
    }
    return true;
  } catch (const BuildError&) {
    return false;
  }
}

}  // namespace

bool asks_for_elements(const backend::BuildRequest& request) {
  return request.text.find(std::string{"#define "} + backend::resolve_elements_macro) !=
         std::string::npos;
}

bool has_unresolved_elements(const Parameter& parameter) {
  const auto& name = parameter.type_name;
  return parameter.kind == ParameterKind::buffer && parameter.scalar == ScalarType::unknown &&
         !name.empty() && name != "void*" && !name.starts_with("gpx_image");
}

void probe_types(const std::vector<Parameter*>& parameters, const ProbeBuilder& build) {
  ProbedTypes types;
  for (auto* parameter : parameters) {
    const auto* star = parameter->kind == ParameterKind::value ? "*" : "";
    types[fmt::format("*({}{})0", parameter->type_name, star)].push_back(parameter);
  }
  if (!types.empty() && !try_probes(types, build) && types.size() > 1) {
    // One type that has no name or no size must not hide the others.
    for (const auto& type : types) {
      try_probes({type}, build);
    }
  }
}

}  // namespace gpx::compiler
