// gpx-piglit DEVICE|TARGET FILE...: runs piglit's OpenCL program tests on a device, or only builds
// them for a target such as gfx90a. Prints "pass", "fail" or "skip", the file and the cause.

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include <gpx/gpx.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/cli/exit_status.hpp"
#include "src/code/request/build_request.hpp"
#include "src/compiler/compile.hpp"
#include "src/compiler/opencl_c/features.hpp"
#include "tests/piglit/execution.hpp"

namespace gpx::piglit {
namespace {

struct Verdict {
  const char* word;
  std::string cause{};
};

bool needs_version_2(const Section& config) {
  return config.value("clc_version_min") > "12";
}

std::string why_skipped(const Section& config, const DeviceInfo& device) {
  if (needs_version_2(config) && device.backend == "opencl") {
    return "it needs OpenCL C 2.0";
  }
  for (const auto& extension : words_of(config.value("require_device_extensions"))) {
    if (std::ranges::count(device.extensions, extension) == 0) {
      return "it needs " + extension;
    }
  }
  const auto pattern = config.value("device_regex");
  return std::regex_search(device.architecture, std::regex{pattern}) ? "" : "it is for " + pattern;
}

/// With no `device`, it builds for `target`.
Verdict judge(const Device& device, const std::string& target, const TestFile& file) {
  if (auto cause = why_skipped(file.config,
                               device ? device.info()
                                      : DeviceInfo{.architecture = target,
                                                   .extensions = compiler::extensions_of(target)});
      !cause.empty()) {
    return {"skip", std::move(cause)};
  }
  if (file.source.stem().string().ends_with("should-skip")) {
    return {"skip", "it tests piglit's own runner"};
  }
  const auto source = Source::from_file(file.source, Language::opencl_c);
  const BuildOptions options{.options = (needs_version_2(file.config) ? "-cl-std=CL2.0 " : "") +
                                        file.config.value("build_options")};
  if (!device) {
    compiler::compile(code::make_build_request(source, options), target);
    return {"pass"};
  }
  const auto program = device.build(source, options);
  for (const auto& test : file.tests) {
    if (const auto mismatch = run_test(device, program, test); !mismatch.empty()) {
      return {"fail", test.value("name") + ": " + mismatch};
    }
  }
  return file.tests.empty() ? Verdict{"skip", "it has no test"} : Verdict{"pass"};
}

int run(std::vector<std::string> arguments) {
  if (arguments.size() < 2) {
    throw InvalidArgument{"usage: gpx-piglit DEVICE|TARGET FILE..."};
  }
  const auto target = arguments.front();
  const auto device =
      target.starts_with("gfx") || target.starts_with("sm_") ? Device{} : open_device(target);
  int status = 0;
  for (; arguments.size() > 1; arguments.erase(arguments.begin() + 1)) {
    Verdict verdict{"fail"};
    bool is_device_lost = false;
    try {
      verdict = judge(device, target, TestFile{arguments[1]});
    } catch (const std::exception& error) {
      verdict.cause = error.what();
      is_device_lost = dynamic_cast<const RuntimeError*>(&error) != nullptr;
    }
    base::print(
        fmt::format("{} {} {:.400}\n", verdict.word, arguments[1], base::one_line(verdict.cause)));
    status = verdict.word == std::string_view{"fail"} ? 1 : status;
    if (is_device_lost && arguments.size() > 2) {
      // A fault poisons the GPU for this process, so another takes the rest.
      arguments.erase(arguments.begin() + 1);
      base::print(base::run_self(arguments).output);
      break;
    }
  }
  return status;
}

}  // namespace
}  // namespace gpx::piglit

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::piglit::run({argv + 1, argv + argc}); });
}
