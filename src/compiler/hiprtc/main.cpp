// gpx-hiprtc-PLATFORM TARGET [OPTION...]: compiles HIP C++ from standard input, and writes a
// serialized CodeObject to standard output.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/cxx_signature.hpp"
#include "src/code/object/code_object.hpp"
#include "src/code/request/includes.hpp"
#include "src/compiler/hiprtc/platform.hpp"
#include "src/compiler/tool.hpp"

namespace gpx::compiler {
namespace {

/// On NVIDIA, hiprtcGetErrorString gives NVRTC's names.
std::string name_of(hiprtcResult result) {
  return base::replace_all(hiprtcGetErrorString(result), "NVRTC_", "HIPRTC_");
}

hiprtcProgram create_program(const std::string& target, const std::vector<std::string>& options) {
  code::Sources sources{base::read_file("/dev/stdin")};
  if (target.starts_with("sm_")) {
    std::vector<std::filesystem::path> directories;
    for (const auto& option : options) {
      if (option.starts_with("-I")) {
        directories.emplace_back(option.substr(2));
      }
    }
    sources = code::without_byte_order_marks(sources.text, directories).value_or(sources);
  }
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& [name, text] : sources.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, sources.text.c_str(), "source.hip",
                            static_cast<int>(names.size()), texts.data(), names.data()),
        "hiprtcCreateProgram");
  return program;
}

int compile(const std::string& target, const std::vector<std::string>& user_options,
            const base::Descriptor& output) {
  auto options = platform::options_for(target);
  if (std::ranges::none_of(user_options, [](const auto& option) {
        return option.starts_with("-std") || option.starts_with("--std");
      })) {
    options.emplace_back("-std=c++17");
  }
  options.insert(options.end(), user_options.begin(), user_options.end());
  std::vector<const char*> words(options.size());
  std::ranges::transform(options, words.begin(), &std::string::c_str);

  auto* program = create_program(target, user_options);
  const auto result = hiprtcCompileProgram(program, static_cast<int>(words.size()), words.data());
  auto log = read_output(program, hiprtcGetProgramLogSize, hiprtcGetProgramLog);
  std::erase(log, '\0');
  if (result != HIPRTC_SUCCESS) {
    fmt::print(stderr, "{}\n", log.empty() ? "the compiler refused the target or an option" : log);
    output.write(name_of(result));
    return exit_refused;
  }

  backend::CodeObject object{
      .backend = "hip",
      .target = target,
      .description = backend::ProgramDescription{.log = std::string{base::trim(log)}},
      .compiler_files = base::loaded_files()};
  platform::collect(program, object);
  std::ranges::for_each(object.description.kernels, code::read_cxx_signature);
  output.write(code::serialize(object));
  check(hiprtcDestroyProgram(&program), "hiprtcDestroyProgram");
  return 0;
}

}  // namespace

void check(hiprtcResult result, const char* call) {
  if (result != HIPRTC_SUCCESS) {
    throw RuntimeError{fmt::format("{} failed with {}", call, name_of(result))};
  }
}

}  // namespace gpx::compiler

int main(int argc, char** argv) {
  if (argc < 2) {
    return 2;
  }
  try {
    const auto output = gpx::base::init_child_process();
    return gpx::compiler::compile(argv[1], {argv + 2, argv + argc}, output);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);  // NOLINT(cert-err33-c)
    return 1;
  }
}
