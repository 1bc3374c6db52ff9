// Whatever a macro promises must be there. clang's opencl-c.h says which functions each macro
// stands for; a call of each must compile with gpx's options, and have a definition.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/cxx_signature.hpp"
#include "src/compiler/opencl_c/features.hpp"
#include "src/compiler/opencl_c/installed.hpp"
#include "src/compiler/tool.hpp"

namespace gpx::compiler {
namespace {

using Names = std::set<std::string>;

struct Vendor {
  std::string target;
  std::vector<std::string> clang_options;
  std::vector<std::string> own_libraries;
  /// The libraries of images, of which a program gets one.
  std::vector<std::string> image_libraries;
  std::string base_library;
};

// NOLINTNEXTLINE(readability-identifier-naming)
void PrintTo(const Vendor& vendor, std::ostream* out) {
  *out << vendor.target;
}

std::vector<std::string> lines_printed_by(const std::vector<std::string>& command,
                                          const std::string& input = {}) {
  const auto run = base::run_process({.command = command}, input);
  EXPECT_EQ(run.status.code, 0) << run.errors.substr(0, 2000);
  return base::split(run.output, '\n');
}

Names symbols_in(const std::string& library, const char* which = "--defined-only") {
  const auto lines = lines_printed_by({LLVM_NM, "--format=just-symbols", which, library});
  return {lines.begin(), lines.end()};
}

struct Declaration {
  std::string name;
  std::vector<std::string> types{};

  auto operator<=>(const Declaration&) const = default;
};

/// Reads clang's syntax tree. A line such as `|-FunctionDecl 0x1 <...> col:7 abs 'uint (int)'` is
/// followed by a line for each parameter, which has the type as it was written.
std::vector<Declaration> declarations_in(const std::vector<std::string>& tree) {
  std::vector<Declaration> declarations;
  bool is_in_function = false;
  for (const auto& line : tree) {
    const auto head = base::before(line, " '");
    if (head.find("-FunctionDecl ") != std::string_view::npos) {
      is_in_function = head.find(" implicit ") == std::string_view::npos;
      if (is_in_function) {
        declarations.push_back({std::string{head.substr(head.rfind(' ') + 1)}});
      }
    } else if (is_in_function && head.find("-ParmVarDecl ") != std::string_view::npos) {
      declarations.back().types.emplace_back(base::before(base::after(line, "'"), "'"));
    }
  }
  return declarations;
}

std::string caller_of(const Declaration& function, std::size_t number) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const auto& type : function.types) {
    arguments.push_back(fmt::format("a{}", arguments.size()));
    parameters.push_back(type + " " + arguments.back());
  }
  return fmt::format("void call{}({}) {{ (void){}({}); }}\n", number, base::join(parameters),
                     function.name, base::join(arguments));
}

/// gpx-clc takes care of printf. The header declares depth images in 2.0 whatever the macro says.
bool is_expected_in_a_library(const Declaration& function) {
  return function.name != "printf" &&
         base::join(function.types).find("_depth_t") == std::string::npos;
}

class BuiltinCoverage : public ::testing::TestWithParam<Vendor> {
 protected:
  static std::vector<std::string> clang(const std::string& version, const std::string& text,
                                        const std::vector<std::string>& action) {
    auto command = GetParam().clang_options;
    command.insert(command.begin(), BUILTINS_CLANG);
    for (const auto& options :
         {feature_options(GetParam().target), options_of({}, GetParam().target), action}) {
      command.insert(command.end(), options.begin(), options.end());
    }
    command.insert(command.end(), {"-w", "-cl-std=" + version, "-include", "gpx/opencl/on_hip.h",
                                   "-o", "-", "-x", "cl", "-"});
    return lines_printed_by(command, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + text);
  }

  /// The symbols that calls of all the promised functions need, in any version.
  static Names promised_symbols() {
    std::set<Declaration> seen;
    Names symbols;
    for (const auto* version : {"CL1.2", "CL2.0", "CL3.0"}) {
      std::string program;
      for (const auto& function : declarations_in(clang(
               version, "#include <opencl-c.h>", {"-fsyntax-only", "-Xclang", "-ast-dump"}))) {
        if (is_expected_in_a_library(function) && seen.insert(function).second) {
          program += caller_of(function, seen.size());
        }
      }
      for (const auto& line : clang(version, program, {"-O0", "-S", "-emit-llvm"})) {
        if (line.starts_with("declare ") && line.find("@llvm.") == std::string::npos) {
          symbols.emplace(base::before(base::after(line, "@"), "("));
        }
      }
    }
    return symbols;
  }
};

INSTANTIATE_TEST_SUITE_P(On, BuiltinCoverage,
                         ::testing::Values(Vendor{"gfx90a",
                                                  {"--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a",
                                                   "-nogpulib"},
                                                  {"amd-launch", "amd"},
                                                  {"amd-images", "amd-emulated-images"},
                                                  AMD_OPENCL_LIBRARY},
                                           Vendor{"sm_90",
                                                  {"--target=nvptx64-nvidia-nvcl", "-march=sm_80"},
                                                  {"nvidia-launch", "nvidia"},
                                                  {"nvidia-images", "nvidia-emulated-images"},
                                                  "/usr/lib/clc/nvptx64--nvidiacl.bc"}),
                         [](const auto& vendor) { return vendor.param.target; });

TEST_P(BuiltinCoverage, TheMacrosAreTheDevicesExtensions) {
  for (const auto* version : {"CL1.2", "CL2.0", "CL3.0"}) {
    Names defined;
    for (const auto& line : clang(version, "", {"-E", "-dM"})) {
      if (line.starts_with("#define cl_") && !line.starts_with("#define cl_clang_")) {
        defined.emplace(base::before(base::after(line, " "), " "));
      }
    }
    const auto listed = extensions_of(GetParam().target);
    EXPECT_EQ(defined, Names(listed.begin(), listed.end())) << version;
  }
}

// Programs read only the functions that they call, and clang does not check what it writes.
TEST_P(BuiltinCoverage, EveryFunctionOfTheLibrariesCanBeRead) {
  for (const auto& name : GetParam().own_libraries) {
    const auto run =
        base::run_process({.command = {BUILTINS_CLANG, GetParam().clang_options[0], "-nogpulib",
                                       "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o",
                                       "/dev/null", builtins_library(name)}});
    EXPECT_EQ(run.status.code, 0) << run.errors;
  }
}

TEST_P(BuiltinCoverage, EveryPromisedFunctionIsDefined) {
  auto wanted = promised_symbols();
  EXPECT_GT(wanted.size(), 10'000);
  auto defined = symbols_in(GetParam().base_library);
  for (const auto& name : GetParam().own_libraries) {
    defined.merge(symbols_in(builtins_library(name)));
    auto called = symbols_in(builtins_library(name), "--undefined-only");
    std::erase_if(called, [](const auto& symbol) { return !symbol.starts_with("_Z"); });
    wanted.merge(called);
  }
  for (const auto& images : GetParam().image_libraries) {
    const auto of_images = symbols_in(builtins_library(images));
    std::vector<std::string> missing;
    for (const auto& symbol : wanted) {
      if (!defined.contains(symbol) && !of_images.contains(symbol)) {
        missing.push_back(code::demangle(symbol));
      }
    }
    EXPECT_TRUE(missing.empty()) << "with " << images << ":\n" << base::join(missing, "\n");
  }
}

}  // namespace
}  // namespace gpx::compiler
