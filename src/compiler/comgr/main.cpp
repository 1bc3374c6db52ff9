// gpx-comgr ir|code TARGET [OPTION...]: compiles OpenCL C from standard input with AMD's comgr, and
// writes LLVM IR text or a serialized CodeObject to standard output.

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif
#include <dlfcn.h>
#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/tool.hpp"

// The process ends after one program, so nothing of comgr's is released.
namespace gpx::compiler {
namespace {

using Words = std::vector<std::string>;

void check(amd_comgr_status_t status, const std::string& what) {
  if (status != AMD_COMGR_STATUS_SUCCESS) {
    throw BuildError{"comgr refuses " + what, ""};
  }
}

std::string first_of(amd_comgr_data_set_t set, amd_comgr_data_kind_t kind) {
  amd_comgr_data_t data{};
  std::size_t size = 0;
  if (amd_comgr_action_data_get_data(set, kind, 0, &data) != AMD_COMGR_STATUS_SUCCESS) {
    return "";
  }
  check(amd_comgr_get_data(data, &size, nullptr), "to give its output");
  std::string bytes(size, '\0');
  check(amd_comgr_get_data(data, &size, bytes.data()), "to give its output");
  return bytes;
}

/// The compiler's own lines, without comgr's account of the action.
std::string log_of(amd_comgr_data_set_t set) {
  const auto text = first_of(set, AMD_COMGR_DATA_KIND_LOG);
  std::string log;
  for (std::string_view rest = text; !rest.empty(); rest = base::after(rest, "\n")) {
    if (const auto line = base::before(rest, "\n"); !line.starts_with("COMGR::") &&
                                                    !line.starts_with("amd_comgr_") &&
                                                    !line.starts_with('\t')) {
      log.append(line).append("\n");
    }
  }
  return log;
}

amd_comgr_data_set_t source_set(const std::string& text) {
  amd_comgr_data_t data{};
  amd_comgr_data_set_t set{};
  check(amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &data), "the source");
  check(amd_comgr_set_data(data, text.size(), text.data()), "the source");
  check(amd_comgr_set_data_name(data, "source.cl"), "the source");
  check(amd_comgr_create_data_set(&set), "the source");
  check(amd_comgr_data_set_add(set, data), "the source");
  return set;
}

amd_comgr_data_set_t run_action(amd_comgr_action_kind_t action, const std::string& target,
                                amd_comgr_data_set_t input, const Words& options = {}) {
  std::vector<const char*> words(options.size());
  std::ranges::transform(options, words.begin(), &std::string::c_str);
  amd_comgr_action_info_t info{};
  amd_comgr_data_set_t output{};
  check(amd_comgr_create_action_info(&info), "an action");
  check(amd_comgr_create_data_set(&output), "an action");
  check(amd_comgr_action_info_set_isa_name(info, ("amdgcn-amd-amdhsa--" + target).c_str()),
        "the target " + target + "; a newer ROCm may know it");
  check(amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_OPENCL_1_2), "OpenCL C");
  check(amd_comgr_action_info_set_logging(info, true), "to log");
  check(amd_comgr_action_info_set_option_list(info, words.data(), words.size()), "the options");
  const auto status = amd_comgr_do_action(action, info, input, output);
  fmt::print(stderr, "{}", log_of(output));
  if (status != AMD_COMGR_STATUS_SUCCESS) {
    throw BuildError{"", ""};
  }
  return output;
}

/// The header with OpenCL C's types, from the clang of this comgr or else the system's. Empty if
/// there is neither.
std::string find_base_header() {
  Dl_info library{};
  dladdr(dlsym(RTLD_NEXT, "amd_comgr_do_action"), &library);
  const auto folder = std::filesystem::canonical(library.dli_fname).parent_path().string();
  glob_t found{};
  glob(("{" + folder +
        "/{.,llvm/lib,../llvm/lib},/usr/lib/llvm-*/lib}/clang/*/include/opencl-c-base.h")
           .c_str(),
       GLOB_BRACE, nullptr, &found);
  std::string header = found.gl_pathc != 0 ? found.gl_pathv[0] : "";
  globfree(&found);
  return header;
}

Words code_generator_options(const Words& options) {
  Words kept{"-O3"};
  for (std::size_t index = 1; index < options.size(); ++index) {
    if (options[index - 1] == "-mllvm") {
      kept.insert(kept.end(), {"-mllvm", options[index]});
    }
  }
  return kept;
}

std::string compile(bool wants_code, const std::string& target, Words options) {
  auto input = source_set(base::read_file("/dev/stdin"));
  const auto header = find_base_header();
  if (header.empty()) {
    // Fall back on comgr's precompiled header, which its own clang cannot read in some builds.
    input = run_action(AMD_COMGR_ACTION_ADD_PRECOMPILED_HEADERS, target, input);
  } else {
    options.insert(options.end(), {"-Xclang", "-fdeclare-opencl-builtins", "-include", header});
  }
  if (!wants_code) {
    options.insert(options.end(), {"-Xclang", "-disable-llvm-passes", "-Xclang", "-emit-llvm"});
    return first_of(run_action(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC, target, input, options),
                    AMD_COMGR_DATA_KIND_BC);
  }
  auto set =
      run_action(AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC, target, input, options);
  set = run_action(AMD_COMGR_ACTION_LINK_BC_TO_BC, target, set);
  set = run_action(AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE, target, set,
                   code_generator_options(options));
  set = run_action(AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE, target, set,
                   {"-Wl,--no-undefined,--no-demangle"});
  const auto code = first_of(set, AMD_COMGR_DATA_KIND_EXECUTABLE);
  return code::serialize({.description = {.compiler = "comgr, " + code::read_amd_compiler(code),
                                          .kernels = code::read_amd_kernels(code)},
                          .code = code,
                          .compiler_files = base::loaded_files()});
}

}  // namespace
}  // namespace gpx::compiler

int main(int argc, char** argv) {
  if (argc < 3) {
    return 2;
  }
  try {
    const auto output = gpx::base::init_child_process();
    try {
      output.write(gpx::compiler::compile(std::string_view{argv[1]} == "code", argv[2],
                                          {argv + 3, argv + argc}));
      return 0;
    } catch (const gpx::BuildError& error) {
      fmt::print(stderr, "{}", error.what());
      output.write("AMD_COMGR_STATUS_ERROR");
      return gpx::compiler::exit_refused;
    }
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);  // NOLINT(cert-err33-c)
    return 1;
  }
}
