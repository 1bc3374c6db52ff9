#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"
#include "src/compiler/tool.hpp"

namespace gpx::compiler {
namespace {

class AmdToolchain final : public Toolchain {
 public:
  explicit AmdToolchain(std::string target) : target_{std::move(target)} {}

  std::string to_ir(const backend::BuildRequest& request, std::string& log) const override {
    auto [ir, warnings] = run("ir", request);
    log += warnings;
    return ir;
  }

  [[nodiscard]] backend::CodeObject to_code(const backend::BuildRequest& request) const override {
    try {
      return code::parse_code_object(run("code", request).output);
    } catch (const BuildError& error) {
      if (const auto rest = base::after(base::after(error.log(), "error: undefined "), "symbol: ");
          !rest.empty()) {
        throw UndefinedFunction{std::string{base::before(rest, "\n")}};
      }
      throw;
    }
  }

 private:
  [[nodiscard]] ToolOutput run(const char* product, const backend::BuildRequest& request) const {
    auto command = options_of(request, target_);
    command.insert(command.begin(),
                   {helper_path("gpx-comgr", "ROCm's comgr", target_), product, target_});
    return run_tool(command, request.text, request.name, target_);
  }

  std::string target_;
};

}  // namespace

std::unique_ptr<Toolchain> amd_toolchain(const std::string& target) {
  return std::make_unique<AmdToolchain>(target);
}

}  // namespace gpx::compiler
