#include "backends/opencl/build.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "support/files.hpp"
#include "support/text.hpp"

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
        aliases_.emplace_back(support::open_file(directory, O_RDONLY | O_DIRECTORY), name);
        name = aliases_.back().first.path();
      }
      text_ += " -I " + name;
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] std::string with_real_names(std::string log) const {
    for (const auto& [alias, name] : aliases_) {
      log = support::replace_all(log, alias.path() + "/", name + "/");
    }
    return log;
  }

 private:
  std::string text_;
  std::vector<std::pair<support::Descriptor, std::string>> aliases_;
};

}  // namespace

BuiltProgram build_from_source(cl_context context, cl_device_id device,
                               const backend::BuildRequest& request) {
  const char* text = request.text.c_str();
  auto program =
      create("clCreateProgramWithSource", clCreateProgramWithSource, context, 1U, &text, nullptr);
  const IncludeOptions includes{request.include_directories};
  const auto options = support::join(request.options, " ") + includes.text();
  const auto status = clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  auto log = includes.with_real_names(std::string{support::trim(query_text(
      clGetProgramBuildInfo, program.get(), device, cl_program_build_info{CL_PROGRAM_BUILD_LOG}))});

  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS) {
    throw BuildError{
        fmt::format("{} does not build ({})", support::quote(request.name), error_name(status)),
        log, vendor_error(status, "clBuildProgram")};
  }
  check(status, "clBuildProgram");
  return {std::move(program), std::move(log)};
}

}  // namespace gpx::opencl
