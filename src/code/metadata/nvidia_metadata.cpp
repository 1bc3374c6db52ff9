#include "src/code/metadata/nvidia_metadata.hpp"

#include <algorithm>
#include <string>

#include "src/base/text.hpp"

namespace gpx::code {
namespace {

using base::after;
using base::before;
using std::string_view;
constexpr auto npos = string_view::npos;

std::size_t leading_number(string_view text) {
  return base::parse_whole_number(base::leading_digits(text)).value_or(0);
}

std::size_t number_before(string_view text, string_view mark) {
  const auto head = text.find(mark) == npos ? string_view{} : before(text, mark);
  return leading_number(head.substr(head.rfind(' ') + 1));
}

/// ".param .u64 .ptr .align 1 name" or ".param .align 16 .b8 name[32]"
Parameter read_ptx_parameter(string_view declaration) {
  Parameter parameter;
  for (const auto& word : base::split(declaration, ' ')) {
    const auto bits = word.size() > 2 && word[0] == '.' ? leading_number(word.substr(2)) : 0;
    if (word == ".ptr") {
      parameter.kind = ParameterKind::buffer;
    } else if (word == ".shared") {
      parameter.kind = ParameterKind::local_memory;
    } else if (word == ".texref" || word == ".surfref") {
      parameter.kind = ParameterKind::image;
    } else if (word == ".samplerref") {
      parameter.kind = ParameterKind::sampler;
    } else if (bits != 0) {
      parameter.size = bits / 8 * std::max<std::size_t>(leading_number(after(declaration, "[")), 1);
    }
    if (word == ".f32" || word == ".f64") {
      parameter.kind = ParameterKind::value;
      parameter.scalar = bits == 32 ? ScalarType::float32 : ScalarType::float64;
    } else if (word == ".u32" || word == ".u64") {
      parameter.scalar = bits == 32 ? ScalarType::uint32 : ScalarType::uint64;
    }
  }
  return parameter;
}

/// The sizes after a directive such as ".maxntid 256, 1, 1"; zeros without it.
backend::Extent read_extent(string_view header, string_view directive) {
  const auto line = before(after(header, directive), "\n");
  backend::Extent extent{};
  if (!line.empty()) {
    auto sizes = base::split(line, ',');
    sizes.resize(extent.size(), "1");
    std::ranges::transform(sizes, extent.begin(), leading_number);
  }
  return extent;
}

backend::KernelDescription read_kernel(string_view header) {
  KernelInfo info{.name = std::string{base::trim(before(header, "("))}};
  for (const auto& declaration : base::split(before(after(header, "("), ")"), ',')) {
    if (!declaration.empty()) {
      info.parameters.push_back(read_ptx_parameter(declaration));
    }
  }
  const auto bounds = read_extent(header, ".maxntid ");
  info.max_group_size = bounds[0] * bounds[1] * bounds[2];
  if (const auto [x, y, z] = read_extent(header, ".reqntid "); x != 0) {
    info.required_group_size = {x, y, z};
  }
  return {.info = info, .symbol = info.name};
}

}  // namespace

std::vector<backend::KernelDescription> read_ptx_kernels(string_view ptx) {
  std::vector<backend::KernelDescription> kernels;
  for (auto rest = after(ptx, ".entry "); !rest.empty(); rest = after(rest, ".entry ")) {
    kernels.push_back(read_kernel(before(rest, "{")));
  }
  return kernels;
}

void absorb_ptxas_report(backend::ProgramDescription& program) {
  for (auto& kernel : program.kernels) {
    const auto report = after(program.log, "Function properties for " + kernel.symbol + "\n");
    const auto usage = before(after(report, "Used "), "\n");
    if (!usage.empty()) {
      kernel.info.registers = leading_number(usage);
      kernel.info.local_bytes = number_before(usage, " bytes smem");
      kernel.info.private_bytes = number_before(report, " bytes stack frame");
      kernel.info.spill_bytes = number_before(report, " bytes spill stores");
    }
  }
  std::string rest;
  for (string_view log = program.log; !log.empty(); log = after(log, "\n")) {
    const auto line = before(log, "\n");
    if (!line.starts_with("ptxas info") && line.find(" bytes stack frame") == npos &&
        line.find("is a kernel, so overriding noinline") == npos) {
      rest.append(line).append("\n");
    }
  }
  program.log = base::trim(rest);
}

}  // namespace gpx::code
