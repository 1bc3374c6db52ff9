#pragma once

#include <string>

#include "backends/opencl/api.hpp"
#include "src/hal/program.hpp"

namespace gpx::opencl {

struct BuiltProgram {
  Owned<cl_program> handle;
  std::string log;
};

/// `clCreateProgramWithSource` and `clBuildProgram`. Throws BuildError.
BuiltProgram build_from_source(cl_context context, cl_device_id device,
                               const backend::BuildRequest& request);

/// The same with `clCompileProgram`.
BuiltProgram compile_from_source(cl_context context, cl_device_id device,
                                 const backend::BuildRequest& request);

/// `clLinkProgram`. Throws BuildError, which calls the result `name`.
BuiltProgram link_programs(cl_context context, cl_device_id device,
                           const std::vector<cl_program>& programs, const std::string& options,
                           const std::string& name);

BuiltProgram build_from_binary(cl_context context, cl_device_id device, const std::string& binary,
                               const std::string& options = {});

std::string binary_of(cl_program program, cl_device_id device);

}  // namespace gpx::opencl
