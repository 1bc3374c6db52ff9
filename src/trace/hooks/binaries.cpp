#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "src/base/digest.hpp"
#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/ptx_report.hpp"
#include "src/base/text.hpp"
#include "src/trace/hooks/launch.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/sources.hpp"

namespace gpx::trace {
namespace {

std::string log_of_verbose_build(cl_program program, cl_device_id device, const std::string& ptx) {
  const auto* start = reinterpret_cast<const unsigned char*>(ptx.data());
  const auto bytes = ptx.size();
  cl_int status = CL_SUCCESS;
  auto* const context =
      query<cl_context>(runtime().clGetProgramInfo, program, cl_program_info{CL_PROGRAM_CONTEXT});
  auto* const copy =
      runtime().clCreateProgramWithBinary(context, 1, &device, &bytes, &start, nullptr, &status);
  check(status, "clCreateProgramWithBinary");
  runtime().clBuildProgram(copy, 1, &device, "-cl-nv-verbose", nullptr, nullptr);
  auto log = query_text(runtime().clGetProgramBuildInfo, copy, device,
                        cl_program_build_info{CL_PROGRAM_BUILD_LOG});
  runtime().clReleaseProgram(copy);
  return log;
}

/// The `-cl-` options alone, since a program may define hundreds of macros.
std::string standard_options_of(cl_program program, cl_device_id device) {
  auto words = base::split(query_text(runtime().clGetProgramBuildInfo, program, device,
                                      cl_program_build_info{CL_PROGRAM_BUILD_OPTIONS}),
                           ' ');
  std::erase_if(words, [](const std::string& word) { return !word.starts_with("-cl-"); });
  return base::join(words, " ");
}

}  // namespace

void save_binary(const Launch& launch) {
  auto* const program = program_of(launch.kernel);
  auto* const device = query<cl_device_id>(runtime().clGetCommandQueueInfo, launch.queue,
                                           cl_command_queue_info{CL_QUEUE_DEVICE});
  const auto binary = binary_of(program);
  const auto file = base::digest_of(binary);
  if (const auto path = settings().folder / file; !std::filesystem::exists(path)) {
    base::replace_file(path, binary);
  }
  if (settings().platform_name.starts_with("NVIDIA")) {
    const auto report = base::assembler_report(binary, {launch.name}, [&](const std::string& ptx) {
      return log_of_verbose_build(program, device, ptx);
    });
    base::open_file(settings().folder / (file + report_extension), O_WRONLY | O_CREAT | O_APPEND)
        .write(report);
  }
  const auto local_bytes =
      query<cl_ulong>(runtime().clGetKernelWorkGroupInfo, launch.kernel, device,
                      cl_kernel_work_group_info{CL_KERNEL_LOCAL_MEM_SIZE});
  write_record({.kind = Kind::binary,
                .subject = subject_for(launch.name),
                .value = static_cast<std::int64_t>(local_bytes)},
               fmt::format("{}\n{}\n{}", file, fmt::join(launch.local, "x"),
                           standard_options_of(program, device)));
}

}  // namespace gpx::trace
