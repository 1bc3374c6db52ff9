#include <regex>
#include <set>

#include "backends/hip/errors.hpp"
#include "backends/opencl/errors.hpp"
#include "src/base/os/files.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx {
namespace {

/// Each code that a header defines must have a name that the header gives it.
void expect_named(const std::string& header, const char* pattern, std::string (*name_of)(int),
                  std::size_t at_least) {
  const auto text = base::read_file(header);
  const std::regex definition{pattern};
  std::set<std::pair<int, std::string>> defined;
  for (std::sregex_iterator match{text.begin(), text.end(), definition}, end; match != end;
       ++match) {
    defined.emplace(std::stoi((*match)[2]), (*match)[1]);
  }
  EXPECT_GE(defined.size(), at_least);
  for (const auto& [code, name] : defined) {
    EXPECT_TRUE(defined.contains({code, name_of(code)})) << name;
  }
}

TEST(ErrorNames, CoverOpenClsHeaders) {
  constexpr const char* pattern =
      R"(#define (CL_(?!BUILD_NONE|BUILD_ERROR|BUILD_IN_|PARTITION_BY)\w+) +(-\d+))";
  expect_named(OPENCL_INCLUDE_DIR "/CL/cl.h", pattern, opencl::error_name, 60);
  expect_named(OPENCL_INCLUDE_DIR "/CL/cl_ext.h", pattern, opencl::error_name, 10);
  EXPECT_EQ(opencl::error_name(-9999), "OpenCL error -9999");
}

TEST(ErrorNames, CoverHipsHeader) {
  expect_named(HIP_INCLUDE_DIR "/hip/hip_runtime_api.h", R"((hipError\w+) =\s+(\d+))",
               hip::error_name, 70);
  EXPECT_EQ(hip::error_name(4321), "HIP error 4321");
}

TEST(ErrorNames, ComeWithACategoryAndTheCall) {
  GPX_EXPECT_ERROR(out_of_memory, opencl::fail(-4, "clFinish"), "clFinish", "ALLOCATION_FAILURE");
  GPX_EXPECT_ERROR(runtime, opencl::fail(-5, "clFinish"), "CL_OUT_OF_RESOURCES");
  GPX_EXPECT_ERROR(out_of_memory, hip::fail(2, "hipMalloc"), "hipMalloc", "hipErrorOutOfMemory");
  GPX_EXPECT_ERROR(unsupported, hip::fail(801, "hipMallocArray"), "hipErrorNotSupported");
}

}  // namespace
}  // namespace gpx
