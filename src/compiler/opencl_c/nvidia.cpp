#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/nvidia_metadata.hpp"
#include "src/compiler/opencl_c/nvidia_edits.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"
#include "src/compiler/tool.hpp"

namespace gpx::compiler {
namespace {

namespace fs = std::filesystem;
using base::after;
using base::before;
using Words = std::vector<std::string>;

constexpr const char* more_extensions =
    "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_khr_3d_image_writes";

std::string find_clang(const std::string& target) {
  if (const auto chosen = base::environment_variable("GPX_CLANG")) {
    return base::find_program(*chosen).value_or(*chosen);
  }
  if (const auto found = base::find_program("clang-15")) {
    return *found;
  }
  throw Unsupported{
      fmt::format("OpenCL C for {} needs clang-15 and libclc-15; install them, set GPX_CLANG, or "
                  "load a bundle from gpx-cc",
                  target)};
}

std::string find_libclc(const std::string& target) {
  auto path =
      base::environment_variable("GPX_LIBCLC").value_or("/usr/lib/clc/nvptx64--nvidiacl.bc");
  if (std::error_code missing; !fs::exists(path, missing)) {
    throw Unsupported{fmt::format("OpenCL C for {} needs {}; install libclc-15, or set GPX_LIBCLC",
                                  target, base::quote(path))};
  }
  return path;
}

/// The architecture to ask clang for. PTX runs on every later GPU, which clang 15 may not know.
const char* ptx_level_for(std::string_view target) {
  const auto level =
      base::parse_whole_number(base::leading_digits(after(target, "sm_"))).value_or(0);
  if (level < 50) {
    throw InvalidArgument{
        fmt::format("unknown target {}; name one from sm_50 up", base::quote(target))};
  }
  if (level >= 80) {
    return "-march=sm_80";
  }
  return level >= 70 ? "-march=sm_70" : "-march=sm_50";
}

class NvidiaToolchain final : public Toolchain {
 public:
  explicit NvidiaToolchain(std::string target) : target_{std::move(target)} {}

  std::string to_ir(const backend::BuildRequest& request, std::string& log) const override {
    auto [ir, warnings] = front_end(request, {});
    log += warnings;
    return ir;
  }

  [[nodiscard]] backend::CodeObject to_code(const backend::BuildRequest& request) const override {
    const auto ir = adapt_ir(
        front_end(request, {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", libclc_}).output);
    auto ptx = back_end(request, ir, {});
    if (ptx.find(grid_placeholder) != std::string::npos) {
      // A function that asks for an id was not inlined, and so cannot see the kernel's parameters.
      ptx = back_end(request, ir, {"-mllvm", "-inline-threshold=100000000"});
    }
    refuse_undefined_functions(ir, ptx);
    if (ptx.find(grid_placeholder) != std::string::npos) {
      throw BuildError{
          base::quote(request.name) +
              " does not build, since a function that asks for a work-item's id calls itself",
          ""};
    }
    backend::CodeObject object{
        .description = {.compiler =
                            fmt::format("clang {} with libclc",
                                        before(before(after(ir, "clang version "), "\""), " ")),
                        .kernels = code::read_ptx_kernels(ptx)},
        .code = ptx + '\0',
        .compiler_files = {clang_, libclc_}};
    assemble(request, ptx, object);
    return object;
  }

 private:
  [[nodiscard]] ToolOutput run_clang(const backend::BuildRequest& request, const std::string& input,
                                     Words options) const {
    options.insert(options.begin(),
                   {clang_, "--target=nvptx64-nvidia-nvcl", level_, "-Xclang", "-target-feature",
                    "-Xclang", "+ptx70", "-fno-crash-diagnostics", "-S", "-o", "-"});
    options.emplace_back("-");
    return run_tool(options, input, request.name, target_);
  }

  [[nodiscard]] ToolOutput front_end(const backend::BuildRequest& request,
                                     const Words& more) const {
    auto options = options_of(request, target_);
    options.insert(options.end(), {"-Xclang", more_extensions, "-Xclang", "-disable-llvm-passes",
                                   "-emit-llvm", "-x", "cl"});
    if (std::ranges::count(options, "-cl-denorms-are-zero") != 0) {
      // clang acts on the option for AMD alone.
      options.insert(options.end(),
                     {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"});
    }
    options.insert(options.end(), more.begin(), more.end());
    return run_clang(request, request.text, options);
  }

  [[nodiscard]] std::string back_end(const backend::BuildRequest& request, const std::string& ir,
                                     Words options) const {
    // The vector-combine pass splits a vector's load into its lanes, which cost SHA-256 7%.
    options.insert(options.end(), {"-mllvm", "-disable-vector-combine", "-O3", "-w", "-x", "ir"});
    return finish_entry_points(mask_rotations(run_clang(request, ir, options).output),
                               read_ir_kernels(ir));
  }

  /// Without the toolkit the code stays PTX, which the driver assembles as it loads.
  void assemble(const backend::BuildRequest& request, const std::string& ptx,
                backend::CodeObject& object) const {
    const auto ptxas = base::find_program("ptxas", "/usr/local/cuda/bin");
    if (!ptxas) {
      return;
    }
    auto [code, report] =
        run_tool({*ptxas, "-v", "-arch=" + target_, "-o", "/dev/stdout", "/dev/stdin"}, ptx,
                 request.name, target_);
    object.code = std::move(code);
    object.description.log = std::move(report);
    object.compiler_files.push_back(*ptxas);
    code::absorb_ptxas_report(object.description);
  }

  std::string target_;
  const char* level_ = ptx_level_for(target_);
  std::string clang_ = find_clang(target_);
  std::string libclc_ = find_libclc(target_);
};

}  // namespace

std::unique_ptr<Toolchain> nvidia_toolchain(const std::string& target) {
  return std::make_unique<NvidiaToolchain>(target);
}

}  // namespace gpx::compiler
