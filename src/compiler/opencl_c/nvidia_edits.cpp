#include "src/compiler/opencl_c/nvidia_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"

namespace gpx::compiler {

using base::after;
using base::before;
using base::replace_all;

std::string adapt_ir(std::string_view ir) {
  std::string result;
  for (; !ir.empty(); ir = after(ir, "\n")) {
    const auto whole = before(ir, "\n");
    const auto code = before(whole, " c\"");
    // A `__constant` argument is global memory here, so all constant data must be.
    auto line = replace_all(code, "addrspace(4)", "addrspace(1)");
    if (line.starts_with("attributes ")) {
      // PTX cannot call a kernel, and clang marks every kernel noinline.
      line = replace_all(line, " noinline", "");
    } else if (line.starts_with("define dso_local ") &&
               line.find("_kernel void @") == std::string::npos) {
      // Nothing is linked to this, so a function that was inlined everywhere can go.
      line = replace_all(line, "define dso_local ", "define internal ");
    }
    result.append(line).append(whole.substr(code.size())).append("\n");
  }
  return result;
}

std::string mask_rotations(std::string_view ptx) {
  // "shl.b64 %lhs, VALUE, COUNT;" and "sub.u32 %amt2, 64, COUNT;" follow this.
  constexpr std::string_view start = ".reg .u32 %amt2;\n";
  std::string result;
  for (auto at = ptx.find(start); at != std::string_view::npos; at = ptx.find(start)) {
    result += ptx.substr(0, at + start.size());
    ptx.remove_prefix(at + start.size());
    const auto rotation = before(ptx, "}");
    if (const auto count = before(after(rotation, "%amt2, 64, "), ";"); !count.empty()) {
      result += fmt::format("\tand.b32 \t%amt2, {}, 63;\n", count);
      result += replace_all(rotation, fmt::format(", {};", count), ", %amt2;");
      ptx.remove_prefix(rotation.size());
    }
  }
  return result.append(ptx);
}

std::string finish_entry_points(std::string_view ptx, const std::vector<IrKernel>& kernels) {
  std::string result;
  for (auto at = ptx.find(".entry "); at != std::string_view::npos; at = ptx.find(".entry ")) {
    result += ptx.substr(0, at);
    // Up to the next function: inline assembly has braces of its own.
    const auto entry = before(ptx.substr(at, ptx.find(".entry ", at + 1) - at), ".func ");
    const auto header = before(entry, "{");
    ptx.remove_prefix(at + entry.size());
    result += header;
    const auto kernel =
        std::ranges::find(kernels, before(after(entry, " "), "("), &KernelInfo::name);
    if (kernel == kernels.end()) {
      result += entry.substr(header.size());
      continue;
    }
    if (const auto& size = kernel->required_group_size;
        size.dimensions() != 0 && header.find("ntid") == std::string_view::npos) {
      result += fmt::format(".maxntid {}, {}, {}\n", size[0], size[1], size[2]);
    }
    result += replace_all(entry.substr(header.size()), grid_placeholder,
                          fmt::format("{}_param_{}", kernel->name, kernel->parameters.size() - 1));
  }
  return result.append(ptx);
}

void refuse_undefined_functions(std::string_view ir, std::string_view ptx) {
  for (ir = after(ir, "\ndeclare "); !ir.empty(); ir = after(ir, "\ndeclare ")) {
    const auto name = before(after(ir, "@"), "(");
    for (auto rest = after(ptx, ".func "); !rest.empty(); rest = after(rest, ".func ")) {
      if (const auto line = before(rest, "\n");
          before(line.substr(line.rfind(' ') + 1), "(") == name) {
        throw UndefinedFunction{std::string{name}};
      }
    }
  }
}

}  // namespace gpx::compiler
