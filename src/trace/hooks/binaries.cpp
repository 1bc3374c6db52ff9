#include <fmt/format.h>

#include "src/base/digest.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/trace/hooks/launch.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/sources.hpp"

namespace gpx::trace {
namespace {

/// NVIDIA's binary is PTX, which has no registers yet. Its assembler tells them in a build's log.
std::string assembler_report(cl_program program, std::string ptx) {
  const auto ask = [&](auto answer, cl_program_info name) {
    return query<decltype(answer)>(runtime().clGetProgramInfo, program, name);
  };
  auto* const device = ask(cl_device_id{}, CL_PROGRAM_DEVICES);
  // The driver makes no report of PTX that it has in its cache. A comment makes it new.
  std::erase(ptx, '\0');
  ptx += fmt::format("\n// {}\n", now());
  const auto* start = reinterpret_cast<const unsigned char*>(ptx.data());
  const auto bytes = ptx.size();
  cl_int status = CL_SUCCESS;
  auto* const copy = runtime().clCreateProgramWithBinary(ask(cl_context{}, CL_PROGRAM_CONTEXT), 1,
                                                         &device, &bytes, &start, nullptr, &status);
  check(status, "clCreateProgramWithBinary");
  runtime().clBuildProgram(copy, 1, &device, "-cl-nv-verbose", nullptr, nullptr);
  auto log = query_text(runtime().clGetProgramBuildInfo, copy, device,
                        cl_program_build_info{CL_PROGRAM_BUILD_LOG});
  runtime().clReleaseProgram(copy);
  return log;
}

}  // namespace

void save_binary(cl_kernel kernel, const std::string& name) {
  auto* const program = program_of(kernel);
  const auto binary = binary_of(program);
  const auto file = base::digest_of(binary);
  if (const auto path = settings().folder / file; !std::filesystem::exists(path)) {
    base::replace_file(path, binary);
    if (settings().platform_name.starts_with("NVIDIA")) {
      base::replace_file(path.string() + report_extension, assembler_report(program, binary));
    }
  }
  write_record({.kind = Kind::binary, .subject = subject_for(name)}, file);
}

}  // namespace gpx::trace
