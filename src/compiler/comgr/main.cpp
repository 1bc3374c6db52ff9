// gpx-comgr bitcode|code|assembly TARGET [OPTION...]: runs AMD's comgr on standard input. "bitcode"
// compiles OpenCL C. "code" adds AMD's device libraries to bitcode, and writes a serialized
// CodeObject. "assembly" disassembles an ELF file.

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/clc/job.hpp"
#include "src/compiler/comgr/api.hpp"
#include "src/compiler/comgr/disassembler.hpp"
#include "src/compiler/opencl_c/installed.hpp"
#include "src/compiler/tool.hpp"

// The process ends after one program, so nothing of comgr's is released.
namespace gpx::compiler {
namespace {

using Words = std::vector<std::string>;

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

amd_comgr_data_set_t input_set(amd_comgr_data_kind_t kind, const char* name,
                               const std::string& bytes) {
  amd_comgr_data_t data{};
  amd_comgr_data_set_t set{};
  check(amd_comgr_create_data(kind, &data), "the input");
  check(amd_comgr_set_data(data, bytes.size(), bytes.data()), "the input");
  check(amd_comgr_set_data_name(data, name), "the input");
  check(amd_comgr_create_data_set(&set), "the input");
  check(amd_comgr_data_set_add(set, data), "the input");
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

bool is_before(std::size_t major, std::size_t minor) {
  std::pair<std::size_t, std::size_t> version;
  amd_comgr_get_version(&version.first, &version.second);
  return version < std::pair{major, minor};
}

/// Version 5 came with ROCm 5.7. Left to itself, comgr may mix libraries of one with code of
/// another.
int code_object_version() {
  return is_before(2, 6) ? 4 : 5;
}

std::string code_object_option() {
  return fmt::format("-mcode-object-version={}", code_object_version());
}

std::string first_match(const std::string& pattern) {
  const auto paths = base::paths_matching(pattern);
  return paths.empty() ? "" : paths.front().string();
}

/// The header with OpenCL C's types, from the clang of this comgr, or else from the one that gpx
/// was built with. Empty if there is neither.
std::string find_base_header() {
  const auto file_of = [](const char* symbol) {
    Dl_info library{};
    dladdr(dlsym(RTLD_DEFAULT, symbol), &library);
    return std::filesystem::canonical(library.dli_fname != nullptr ? library.dli_fname : "/");
  };
  const auto llvm = file_of("LLVMContextCreate").filename().string();
  const auto from_version = llvm.substr(std::min(llvm.find_first_of("123456789"), llvm.size()));
  const auto version = base::leading_digits(from_version);
  return first_match(fmt::format(
      "{{{}/{{.,llvm/lib,../llvm/lib,../llvm-{}/lib}},/usr/lib/llvm-{{{},{}}}/lib}}/clang/*/"
      "include/"
      "opencl-c-base.h",
      file_of("amd_comgr_do_action").parent_path().string(), version, version, oldest_llvm));
}

std::string to_bitcode(const std::string& text, const std::string& target, const Words& given) {
  auto options = given;
  auto input = input_set(AMD_COMGR_DATA_KIND_SOURCE, "source.cl", text);
  if (const auto header = find_base_header(); header.empty()) {
    // Fall back on comgr's precompiled header, which its own clang cannot read in some builds.
    input = run_action(AMD_COMGR_ACTION_ADD_PRECOMPILED_HEADERS, target, input);
  } else {
    options.insert(options.begin(), {"-Xclang", "-fdeclare-opencl-builtins", "-include", header});
  }
  options.push_back(code_object_option());
  return first_of(run_action(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC, target, input, options),
                  AMD_COMGR_DATA_KIND_BC);
}

/// Those of the user's options that concern the device libraries or the code generator.
Words back_end_options(const Words& options) {
  Words kept{"-O3", "-w", code_object_option()};
  for (std::size_t index = 0; index < options.size(); ++index) {
    if (options[index].starts_with("-m") || (index != 0 && options[index - 1] == "-mllvm")) {
      kept.push_back(options[index]);
    }
  }
  return kept;
}

/// comgr 2.8 lost the action that adds the libraries to bitcode, but takes bitcode as a source.
amd_comgr_data_set_t with_device_libraries(const std::string& bitcode, const std::string& target,
                                           const Words& options) {
  const auto maths = read_maths_options(options, target);
  const bool has_action = is_before(2, 8);
  auto chosen = has_action ? Words{} : back_end_options(options);
  const auto choose = [&](bool is_wanted, const char* for_action, const char* for_clang) {
    if (is_wanted) {
      chosen.emplace_back(has_action ? for_action : for_clang);
    }
  };
  choose(maths.is_unsafe, "unsafe_math", "-cl-unsafe-math-optimizations");
  choose(maths.is_finite, "finite_only", "-cl-finite-math-only");
  choose(maths.denormals_are_zero, "daz_opt", "-cl-denorms-are-zero");
  choose(maths.has_exact_divide_and_sqrt, "correctly_rounded_sqrt",
         "-cl-fp32-correctly-rounded-divide-sqrt");
  choose(wave_size_for(target, options) == 64, "wavefrontsize64", "-mwavefrontsize64");
  choose(code_object_version() == 5, "code_object_v5", "-mcode-object-version=5");
  if (has_action) {
    constexpr auto add_device_libraries = static_cast<amd_comgr_action_kind_t>(3);
    return run_action(add_device_libraries, target,
                      input_set(AMD_COMGR_DATA_KIND_BC, "program.bc", bitcode), chosen);
  }
  chosen.insert(chosen.end(), {"-Xclang", "-disable-llvm-passes", "-Xclang",
                               "-mno-link-builtin-bitcode-postopt", "-x", "ir"});
  return run_action(AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC, target,
                    input_set(AMD_COMGR_DATA_KIND_SOURCE, "program.bc", bitcode), chosen);
}

std::string to_code(const std::string& bitcode, const std::string& target, const Words& options) {
  auto set = run_action(AMD_COMGR_ACTION_LINK_BC_TO_BC, target,
                        with_device_libraries(bitcode, target, options));
  auto generator_options = back_end_options(options);
  generator_options.insert(generator_options.end(), {"-mllvm", "-amdgpu-internalize-symbols"});
  set = run_action(AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE, target, set, generator_options);
  set = run_action(AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE, target, set,
                   {"-Wl,--no-undefined,--no-demangle"});
  const auto code = first_of(set, AMD_COMGR_DATA_KIND_EXECUTABLE);
  return code::serialize(
      {.description =
           backend::ProgramDescription{.compiler = "comgr, " + code::read_amd_compiler(code),
                                       .kernels = code::read_amd_kernels(code)},
       .code = code,
       .compiler_files = base::loaded_files()});
}

std::string run_step(std::string_view step, const std::string& target, const Words& options) {
  const auto input = base::read_file("/dev/stdin");
  if (step == "assembly") {
    return disassemble(input, target);
  }
  return (step == "code" ? to_code : to_bitcode)(input, target, options);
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
      output.write(gpx::compiler::run_step(argv[1], argv[2], {argv + 3, argv + argc}));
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
