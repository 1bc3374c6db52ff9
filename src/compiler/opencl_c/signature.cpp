#include "src/compiler/opencl_c/signature.hpp"

#include <map>
#include <string>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::compiler {
namespace {

using base::after;
using base::before;
using std::string_view;

constexpr string_view constant_space = "2";
constexpr string_view local_space = "3";
constexpr string_view private_space = "0";

/// The metadata nodes of a module, such as `!5 = !{!"float*", i32 1}`.
class Nodes {
 public:
  void add(string_view line) { nodes_.emplace(before(line, " "), after(line, "!{")); }

  /// The strings or integers in the node that a definition attaches under `key`.
  [[nodiscard]] std::vector<std::string> items(string_view definition,
                                               const std::string& key) const {
    const auto node = nodes_.find(before(after(definition, " !" + key + " "), " "));
    std::vector<std::string> found;
    for (auto rest = node != nodes_.end() ? node->second : ""; rest.size() > 1;
         rest = after(rest, ", ")) {
      if (rest.starts_with("!\"")) {
        found.emplace_back(before(rest.substr(2), "\""));
        rest.remove_prefix(found.back().size());
      } else {
        found.emplace_back(before(before(after(rest, " "), ","), "}"));
      }
    }
    return found;
  }

 private:
  std::map<string_view, string_view> nodes_;
};

/// `base` has no typedefs, so "float4" reads "float __attribute__((ext_vector_type(4)))".
Parameter read_parameter(string_view space, string_view base, std::string type, std::string name) {
  Parameter parameter{
      .kind = ParameterKind::buffer, .name = std::move(name), .type_name = std::move(type)};
  if (space == local_space || space == private_space) {
    parameter.kind = space == local_space ? ParameterKind::local_memory : ParameterKind::value;
  }
  const auto lanes = before(after(base, "ext_vector_type("), ")");
  backend::read_type_name(std::string{before(before(base, " __attribute__"), "*")}.append(lanes),
                          parameter);
  if (base.starts_with("gpx_image")) {
    parameter.type_name = base;
  }
  return parameter;
}

IrKernel read_kernel(string_view definition, const Nodes& nodes) {
  IrKernel kernel{{.name = std::string{before(after(definition, "@"), "(")}}};
  const auto spaces = nodes.items(definition, "kernel_arg_addr_space");
  const auto bases = nodes.items(definition, "kernel_arg_base_type");
  const auto types = nodes.items(definition, "kernel_arg_type");
  const auto names = nodes.items(definition, "kernel_arg_name");
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    kernel.parameters.push_back(
        read_parameter(spaces[index], bases.at(index), types.at(index), names.at(index)));
    if (spaces[index] == constant_space) {
      kernel.constant_pointers.insert(index);
    }
  }
  if (const auto size = nodes.items(definition, "reqd_work_group_size"); size.size() == 3) {
    kernel.required_group_size = {std::stoul(size[0]), std::stoul(size[1]), std::stoul(size[2])};
  }
  return kernel;
}

}  // namespace

std::vector<IrKernel> read_ir_kernels(string_view ir) {
  Nodes nodes;
  std::vector<string_view> definitions;
  for (; !ir.empty(); ir = after(ir, "\n")) {
    const auto line = before(ir, "\n");
    if (line.starts_with('!')) {
      nodes.add(line);
    } else if (line.starts_with("define ") && line.find("_kernel void @") != string_view::npos) {
      definitions.push_back(line);
    }
  }
  std::vector<IrKernel> kernels;
  kernels.reserve(definitions.size());
  for (const auto definition : definitions) {
    kernels.push_back(read_kernel(definition, nodes));
  }
  return kernels;
}

void restore_image_type(Parameter& parameter) {
  const auto type = std::string{before(parameter.type_name, "*")};
  if (type == "gpx_image2d_t" || type == "gpx_image3d_t" || type == "gpx_sampler_t") {
    parameter = {.kind = type == "gpx_sampler_t" ? ParameterKind::sampler : ParameterKind::image,
                 .name = parameter.name,
                 .type_name = std::string{after(type, "gpx_")}};
  }
}

}  // namespace gpx::compiler
