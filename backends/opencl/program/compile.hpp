#pragma once

#include <gpx/device_info.hpp>

#include "backends/opencl/api.hpp"
#include "backends/opencl/program/build.hpp"
#include "src/hal/program.hpp"

namespace gpx::opencl {

struct CompiledProgram {
  Owned<cl_program> handle;
  backend::ProgramDescription description;
};

/// Builds from source, and learns as much of each kernel as this vendor can be made to tell.
CompiledProgram compile(cl_context context, cl_device_id device, const DeviceInfo& info,
                        backend::BuildRequest request);

/// One source after `clCompileProgram`.
struct CompiledSource {
  backend::BuildRequest request;
  BuiltProgram program;
};

CompiledSource compile_unit(cl_context context, cl_device_id device, const DeviceInfo& info,
                            backend::BuildRequest request);

CompiledProgram link_units(cl_context context, cl_device_id device, const DeviceInfo& info,
                           const std::vector<const CompiledSource*>& units,
                           const std::vector<std::string>& options);

std::string compiler_of(const DeviceInfo& info);

/// The device's target name. Devices with the same one can load each other's binaries.
std::string target_of(const DeviceInfo& info);

backend::CodeObject to_code_object(const CompiledProgram& program, cl_device_id device,
                                   const DeviceInfo& info);

}  // namespace gpx::opencl
