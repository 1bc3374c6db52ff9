#include "backends/opencl/program.hpp"

#include <fmt/core.h>

#include "backends/opencl/build.hpp"
#include "backends/opencl/kernel.hpp"
#include "backends/opencl/signature.hpp"
#include "compiler/nvidia_metadata.hpp"

namespace gpx::opencl {

Program::Program(const Context& context, backend::BuildRequest request) : context_{&context} {
  const bool is_nvidia = context.info.architecture.starts_with("sm_");
  request.options.emplace_back("-cl-kernel-arg-info");
  if (is_nvidia) {
    request.options.emplace_back("-cl-nv-verbose");
  }
  auto [program, log] = build_from_source(context.handle.get(), context.device, request);
  program_ = std::move(program);
  description_ = {
      .compiler = fmt::format("{} {}", context.info.platform, context.info.driver_version),
      .log = std::move(log),
      .kernels = read_signatures(program_.get())};
  if (is_nvidia) {
    compiler::absorb_ptxas_report(description_);
  }
}

std::unique_ptr<backend::Kernel> Program::create_kernel(
    const backend::KernelDescription& description) {
  return std::make_unique<Kernel>(*context_, program_.get(), description.symbol);
}

}  // namespace gpx::opencl
