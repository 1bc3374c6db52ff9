#include <fmt/format.h>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/opencl_c/installed.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"

namespace gpx::compiler {
namespace {

int major_version_in(std::string_view text) {
  return static_cast<int>(
      base::parse_whole_number(base::leading_digits(base::after(text, "clang version ")))
          .value_or(0));
}

/// A GPU that clang 15 knows, and whose built-in functions a newer `processor` has too.
std::string older_relative_of(std::string_view processor) {
  return processor.starts_with("gfx9") ? "gfx940" : "gfx1100";
}

/// The front end is comgr's own where its LLVM is a library that gpx-clc can load too, as in the
/// packages of Debian and conda-forge. AMD's packages have it inside, and need a clang beside them.
class AmdToolchain final : public Toolchain {
 public:
  explicit AmdToolchain(std::string target) : target_{std::move(target)} {}

  [[nodiscard]] ToolOutput to_bitcode(const backend::BuildRequest& request) const override {
    auto options = options_of(request, target_);
    if (front_end().clang.empty()) {
      return run_comgr("bitcode", options, request.text, request.name);
    }
    const std::string processor{base::before(target_, ":")};
    try {
      return run_clang(processor, options, request);
    } catch (const BuildError& error) {
      if (error.log().find("invalid target ID") == std::string::npos) {
        throw;
      }
    }
    const auto relative = older_relative_of(processor);
    options.insert(options.end(), {"-U__" + relative + "__", "-D__" + processor + "__"});
    return run_clang(relative, options, request);
  }

  [[nodiscard]] std::string llvm_library() const override { return front_end().llvm_library; }

  [[nodiscard]] std::vector<std::string> libraries() const override {
    return {builtins_library("amd")};
  }

  [[nodiscard]] backend::CodeObject to_code(const backend::CodeObject& lowered,
                                            const std::string& name) const override {
    auto object =
        code::parse_code_object(run_comgr("code", lowered.options, lowered.code, name).output);
    if (front_end_ && !front_end_->clang.empty()) {
      object.description.compiler += ", after " + lowered.description.compiler;
      object.compiler_files.push_back(front_end_->clang);
    }
    return object;
  }

 private:
  struct FrontEnd {
    std::string clang;  ///< Empty for comgr's own.
    std::string llvm_library;
  };

  [[nodiscard]] const FrontEnd& front_end() const {
    if (!front_end_) {
      const auto chosen = chosen_clang("GPX_AMD_CLANG");
      if (const auto own = chosen ? std::nullopt : llvm_library_of(comgr_)) {
        front_end_ = {"", *own};
      } else {
        const auto clang = find_clang(chosen);
        front_end_ = {clang, llvm_library_for_clang(clang)};
      }
    }
    return *front_end_;
  }

  /// The newest clang whose bitcode comgr reads, since it has the most of AMD's built-ins.
  [[nodiscard]] std::string find_clang(const std::optional<std::string>& chosen) const {
    const auto ir =
        run_comgr("bitcode", {"-Xclang", "-emit-llvm"}, "\n", "an empty program").output;
    const int of_comgr = major_version_in(ir);
    if (chosen) {
      if (const int version =
              major_version_in(run_tool({*chosen, "--version"}, "", *chosen, target_).output);
          version > of_comgr) {
        throw Unsupported{fmt::format(
            "GPX_AMD_CLANG names clang {}, whose bitcode this comgr's LLVM {} cannot read", version,
            of_comgr)};
      }
      return *chosen;
    }
    // A snapshot, such as 18.0.0git, is older than the release with its number.
    const bool is_snapshot = ir.find(fmt::format("version {}.0.0", of_comgr)) != std::string::npos;
    const int newest = is_snapshot && of_comgr > oldest_llvm ? of_comgr - 1 : of_comgr;
    for (int version = newest; version >= oldest_llvm; --version) {
      if (const auto found = base::find_program(fmt::format("clang-{}", version))) {
        return *found;
      }
    }
    throw Unsupported{
        newest < oldest_llvm
            ? fmt::format("OpenCL C for {} needs a comgr with LLVM {} or later, but this has {}; "
                          "update ROCm, or load a bundle from gpx-cc",
                          target_, oldest_llvm, of_comgr)
            : fmt::format("OpenCL C for {} needs a package from clang-{} to clang-{}; install the "
                          "newest, set GPX_AMD_CLANG, or load a bundle from gpx-cc",
                          target_, oldest_llvm, newest)};
  }

  [[nodiscard]] ToolOutput run_clang(const std::string& processor, std::vector<std::string> options,
                                     const backend::BuildRequest& request) const {
    options.insert(options.begin(), {front_end().clang, "--target=amdgcn-amd-amdhsa",
                                     "-mcpu=" + processor, "-nogpulib", "-fno-crash-diagnostics"});
    options.insert(options.end(), {"-c", "-emit-llvm", "-o", "-", "-x", "cl", "-"});
    return run_tool(options, request.text, request.name, target_);
  }

  [[nodiscard]] ToolOutput run_comgr(const char* product, std::vector<std::string> options,
                                     const std::string& input, const std::string& name) const {
    options.insert(options.begin(), {comgr_, product, target_});
    return run_tool(options, input, name, target_);
  }

  std::string target_;
  std::string comgr_ = helper_path("gpx-comgr", "ROCm's comgr", target_);
  /// Found when first needed: widening a kernel needs only comgr.
  mutable std::optional<FrontEnd> front_end_;
};

}  // namespace

std::unique_ptr<Toolchain> amd_toolchain(const std::string& target) {
  return std::make_unique<AmdToolchain>(target);
}

}  // namespace gpx::compiler
