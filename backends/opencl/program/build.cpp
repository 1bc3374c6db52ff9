#include "backends/opencl/program/build.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::opencl {
namespace {

/// Runtimes disagree on how to quote a path, and PoCL 3.1 knows no way. A folder with an awkward
/// name is therefore opened, and named by its descriptor.
class IncludeOptions {
 public:
  explicit IncludeOptions(const std::vector<std::filesystem::path>& directories) {
    for (const auto& directory : directories) {
      auto name = directory.string();
      if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
        continue;
      }
      if (name.find_first_of(" \t\n\"'\\") != std::string::npos) {
        aliases_.emplace_back(base::open_file(directory, O_RDONLY | O_DIRECTORY), name);
        name = aliases_.back().first.path();
      }
      text_ += " -I " + name;
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] std::string with_real_names(std::string log) const {
    for (const auto& [alias, name] : aliases_) {
      log = base::replace_all(log, alias.path() + "/", name + "/");
    }
    return log;
  }

 private:
  std::string text_;
  std::vector<std::pair<base::Descriptor, std::string>> aliases_;
};

/// NVIDIA's compiler ignores `#line`, and calls all source "<kernel>".
std::string with_users_lines(std::string_view log, const backend::BuildRequest& request) {
  constexpr std::string_view mark = "<kernel>:";
  std::string result;
  for (auto at = log.find(mark); at != std::string_view::npos; at = log.find(mark)) {
    result += log.substr(0, at);
    log.remove_prefix(at + mark.size());
    const auto digits = base::leading_digits(log);
    const auto line = base::parse_whole_number(digits).value_or(0);
    result += line > request.leading_lines
                  ? fmt::format("{}:{}", request.name, line - request.leading_lines)
                  : fmt::format("<build options>:{}", digits);
    log.remove_prefix(digits.size());
  }
  return result.append(log);
}

/// AMD's clBuildProgram also gives the errors of clCompileProgram and clLinkProgram.
bool blames_the_input(cl_int status) {
  constexpr std::array errors{CL_BUILD_PROGRAM_FAILURE,    CL_COMPILE_PROGRAM_FAILURE,
                              CL_LINK_PROGRAM_FAILURE,     CL_INVALID_BUILD_OPTIONS,
                              CL_INVALID_COMPILER_OPTIONS, CL_INVALID_LINKER_OPTIONS};
  return std::ranges::count(errors, status) != 0;
}

std::string log_of(cl_program program, cl_device_id device) {
  return std::string{base::trim(query_text(clGetProgramBuildInfo, program, device,
                                           cl_program_build_info{CL_PROGRAM_BUILD_LOG}))};
}

void check_build(cl_int status, const char* call, const std::string& name, const std::string& log) {
  if (blames_the_input(status)) {
    throw BuildError{fmt::format("{} does not build ({})", base::quote(name), error_name(status)),
                     log, vendor_error(status, call)};
  }
  check(status, call);
}

BuiltProgram from_source(cl_context context, cl_device_id device,
                         const backend::BuildRequest& request, bool links) {
  const char* text = request.text.c_str();
  auto program =
      create("clCreateProgramWithSource", clCreateProgramWithSource, context, 1U, &text, nullptr);
  const IncludeOptions includes{request.include_directories};
  const auto options = base::join(request.options, " ") + includes.text();
  const auto status =
      links ? clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr)
            : clCompileProgram(program.get(), 1, &device, options.c_str(), 0, nullptr, nullptr,
                               nullptr, nullptr);
  auto log = with_users_lines(includes.with_real_names(log_of(program.get(), device)), request);

  if (const auto folder = base::environment_variable("POCL_CACHE_DIR");
      status == CL_BUILD_PROGRAM_FAILURE && folder && access(folder->c_str(), W_OK) != 0) {
    // PoCL's log does not name this cause.
    log += fmt::format("\nPOCL_CACHE_DIR is {}, which cannot be written", base::quote(*folder));
  }
  check_build(status, links ? "clBuildProgram" : "clCompileProgram", request.name, log);
  return {std::move(program), std::move(log)};
}

}  // namespace

BuiltProgram build_from_source(cl_context context, cl_device_id device,
                               const backend::BuildRequest& request) {
  return from_source(context, device, request, /*links=*/true);
}

BuiltProgram compile_from_source(cl_context context, cl_device_id device,
                                 const backend::BuildRequest& request) {
  return from_source(context, device, request, /*links=*/false);
}

BuiltProgram link_programs(cl_context context, cl_device_id device,
                           const std::vector<cl_program>& programs, const std::string& options,
                           const std::string& name) {
  cl_int status = CL_SUCCESS;
  // A link that fails may still give a program, for its log.
  Owned<cl_program> program{clLinkProgram(context, 1, &device, options.c_str(),
                                          static_cast<cl_uint>(programs.size()), programs.data(),
                                          nullptr, nullptr, &status)};
  auto log = program ? log_of(program.get(), device) : "";
  check_build(status, "clLinkProgram", name, log);
  return {std::move(program), std::move(log)};
}

BuiltProgram build_from_binary(cl_context context, cl_device_id device, const std::string& binary,
                               const std::string& options) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const auto size = binary.size();
  auto program = create("clCreateProgramWithBinary", clCreateProgramWithBinary, context, 1U,
                        &device, &size, &bytes, nullptr);
  check(clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr),
        "clBuildProgram");
  auto log = log_of(program.get(), device);
  return {std::move(program), std::move(log)};
}

std::string binary_of(cl_program program, cl_device_id device) {
  // Both answers have an entry for each device of the program.
  const auto devices =
      query_list<cl_device_id>(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_DEVICES});
  const auto sizes =
      query_list<std::size_t>(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_BINARY_SIZES});
  const auto index = static_cast<std::size_t>(std::ranges::find(devices, device) - devices.begin());
  if (index >= sizes.size() || sizes[index] == 0) {
    throw Unsupported{"the OpenCL runtime gives no binary for this program"};
  }
  std::string binary(sizes[index], '\0');
  std::vector<char*> places(sizes.size());
  places[index] = binary.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                         static_cast<void*>(places.data()), nullptr),
        "clGetProgramInfo");
  return binary;
}

}  // namespace gpx::opencl
