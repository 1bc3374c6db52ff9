#pragma once

#include <algorithm>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {

/// One for each of the program's devices.
inline std::vector<std::string> binaries_of(cl_program program) {
  std::vector<std::string> binaries;
  for (const auto size : query(program, CL_PROGRAM_BINARY_SIZES).list<std::size_t>()) {
    binaries.emplace_back(size, '\0');
  }
  std::vector<char*> places(binaries.size());
  std::ranges::transform(binaries, places.begin(), [](auto& binary) { return binary.data(); });
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                         static_cast<void*>(places.data()), nullptr));
  return binaries;
}

class ProgramTest : public DriverTest {
 protected:
  static cl_int build(cl_program program, const char* options = nullptr) {
    return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  }

  [[nodiscard]] Program from_binary(const std::string& binary, cl_int code = CL_SUCCESS) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const auto size = binary.size();
    return Program{
        clCreateProgramWithBinary(context, 1, &device, &size, &bytes, Gives{code}, Gives{code})};
  }

  [[nodiscard]] cl_int build_status(cl_program program) const {
    return query_build(program, device, CL_PROGRAM_BUILD_STATUS).as<cl_build_status>();
  }

  [[nodiscard]] cl_int binary_type(cl_program program) const {
    return query_build(program, device, CL_PROGRAM_BINARY_TYPE).as<cl_int>();
  }

  [[nodiscard]] std::string log_of(cl_program program) const {
    return query_build(program, device, CL_PROGRAM_BUILD_LOG).text();
  }

  /// What the program's kernel `k` stores.
  [[nodiscard]] cl_uint result_of(cl_program program) const {
    const auto out = make_buffer(context, {0});
    launch(queue, make_kernel(program, "k", out), 1);
    return contents(queue, out).front();
  }
};

}  // namespace gpx::test
