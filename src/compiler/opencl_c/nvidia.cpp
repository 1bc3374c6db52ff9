#include <fmt/format.h>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/nvidia_metadata.hpp"
#include "src/compiler/clc/job.hpp"
#include "src/compiler/opencl_c/installed.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"

namespace gpx::compiler {
namespace {

bool is_file(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::exists(path, missing);
}

std::string find_clang(const std::string& target) {
  auto clang = chosen_clang("GPX_CLANG");
  clang = clang ? clang : base::find_program(fmt::format("clang-{}", oldest_llvm));
  if (!clang) {
    throw Unsupported{
        fmt::format("OpenCL C for {0} needs clang-{1} and libclc-{1}; install them, set GPX_CLANG, "
                    "or load a bundle from gpx-cc",
                    target, oldest_llvm)};
  }
  return *clang;
}

std::string find_libclc(const std::string& target) {
  auto path =
      base::environment_variable("GPX_LIBCLC").value_or("/usr/lib/clc/nvptx64--nvidiacl.bc");
  if (!is_file(path)) {
    throw Unsupported{fmt::format("OpenCL C for {} needs {}; install libclc-{}, or set GPX_LIBCLC",
                                  target, base::quote(path), oldest_llvm)};
  }
  return path;
}

/// In the toolkit of `ptxas`, or where NVIDIA's packages or Debian's put it.
std::optional<std::string> find_libdevice(const std::optional<std::string>& ptxas) {
  if (auto chosen = base::environment_variable("GPX_LIBDEVICE")) {
    return chosen;
  }
  const auto toolkit = std::filesystem::canonical(ptxas.value_or("/")).parent_path().parent_path();
  const std::vector<std::filesystem::path> folders{toolkit / "nvvm", "/usr/local/cuda/nvvm",
                                                   "/usr/lib/nvidia-cuda-toolkit"};
  for (const auto& folder : folders) {
    if (auto path = folder / "libdevice/libdevice.10.bc"; is_file(path)) {
      return path;
    }
  }
  return std::nullopt;
}

class NvidiaToolchain final : public Toolchain {
 public:
  explicit NvidiaToolchain(std::string target) : target_{std::move(target)} {}

  [[nodiscard]] ToolOutput to_bitcode(const backend::BuildRequest& request) const override {
    // Like NVIDIA's compiler, it fuses a product with a sum from another statement, and
    // assumes that a loop ends, without which it cannot count the rounds of most.
    std::vector<std::string> command{clang_,
                                     "--target=nvptx64-nvidia-nvcl",
                                     fmt::format("-march=sm_{}", architecture_),
                                     "-Xclang",
                                     "-target-feature",
                                     "-Xclang",
                                     "+ptx70",
                                     "-ffp-contract=fast",
                                     "-ffinite-loops",
                                     "-fno-crash-diagnostics"};
    if (read_maths_options(request.options, target_).denormals_are_zero) {
      // clang acts on the option for AMD alone.
      command.insert(command.end(),
                     {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"});
    }
    const auto options = options_of(request, target_);
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {"-c", "-emit-llvm", "-o", "-", "-x", "cl", "-"});
    return run_tool(command, request.text, request.name, target_);
  }

  [[nodiscard]] std::string llvm_library() const override { return llvm_library_for_clang(clang_); }

  [[nodiscard]] std::vector<std::string> libraries() const override {
    if (!libdevice_) {
      return {builtins_library("nvidia"), libclc_};
    }
    return {builtins_library("nvidia-libdevice"), builtins_library("nvidia"), *libdevice_, libclc_};
  }

  [[nodiscard]] backend::CodeObject to_code(const backend::CodeObject& lowered,
                                            const std::string& name) const override {
    backend::CodeObject object{.description =
                                   backend::ProgramDescription{
                                       .compiler = lowered.description.compiler +
                                                   (libdevice_ ? " with libclc and libdevice"
                                                               : " with libclc, without libdevice"),
                                       .kernels = code::read_ptx_kernels(lowered.code)},
                               .code = lowered.code + '\0',
                               .compiler_files = {clang_}};
    // Without the toolkit the code stays PTX, which the driver assembles as it loads.
    if (ptxas_) {
      std::vector<std::string> command{*ptxas_, "-v",          "-arch=" + target_,
                                       "-o",    "/dev/stdout", "/dev/stdin"};
      for (const auto& option : lowered.options) {
        if (option.starts_with("-cl-nv-maxrregcount=")) {
          command.push_back(base::replace_all(option, "-cl-nv", "-"));
        }
      }
      auto [code, report] = run_tool(command, lowered.code, name, target_);
      object.code = std::move(code);
      object.ptx = lowered.code;
      object.description.log = std::move(report);
      object.compiler_files.push_back(*ptxas_);
      code::absorb_ptxas_report(object.description);
    }
    return object;
  }

 private:
  std::string target_;
  int architecture_ = ptx_architecture_for(target_);
  std::string clang_ = find_clang(target_);
  std::string libclc_ = find_libclc(target_);
  std::optional<std::string> ptxas_ = base::find_program("ptxas", "/usr/local/cuda/bin");
  std::optional<std::string> libdevice_ = find_libdevice(ptxas_);
};

}  // namespace

std::unique_ptr<Toolchain> nvidia_toolchain(const std::string& target) {
  return std::make_unique<NvidiaToolchain>(target);
}

}  // namespace gpx::compiler
