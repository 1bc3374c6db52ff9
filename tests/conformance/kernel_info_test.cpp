// What gpx tells of OpenCL C kernels and of their compiler, and who chooses the group size.

#include <algorithm>
#include <array>
#include <numeric>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

class KernelReports : public DeviceTest {
 protected:
  /// Each parameter's, with a space between the words.
  static std::vector<std::string> qualifiers_of(const Kernel& function) {
    std::vector<std::string> all;
    for (const auto& parameter : function.info().parameters) {
      all.push_back(base::join(parameter.qualifiers, " "));
    }
    return all;
  }

  [[nodiscard]] Program through_a_bundle(const Program& original) const {
    return device.load(Bundle::from_bytes(original.bundle().to_bytes()));
  }

  /// The size of the groups that ran.
  [[nodiscard]] std::size_t group_size(const char* name, const Grid& grid) const {
    const auto size = device.create_buffer(4);
    queue.launch(program.kernel(name), grid, size);
    return contents(size).at(0);
  }

  Program program = device.build(source(R"(
    kernel void qualified(global const int* restrict a, constant int* b, local volatile int* c,
                          global int* d, int e) { *d = *a + *b + *c + e; }
    kernel void plain(global uint* size) { *size = get_local_size(0); }
    kernel __attribute__((reqd_work_group_size(8, 1, 1)))
    void sized(global uint* size) { *size = get_local_size(0); }
    kernel __attribute__((work_group_size_hint(4, 2, 1))) __attribute__((vec_type_hint(uint4)))
    void hinted(int x) {}
    kernel __attribute__((vec_type_hint(float))) void scalar(int x) {}
    typedef struct { int x[100]; } Large;
    kernel void values(global int* out, int4 small, Large large) { *out = small.w + large.x[99]; }
  )"));
};
INSTANTIATE_TEST_SUITE_P(On, KernelReports, ::testing::ValuesIn(native_opencl_c_targets()),
                         name_of);

TEST_P(KernelReports, QualifiersAreOpenClsAndStayInBundles) {
  const std::vector<std::string> expected{"global const restrict", "constant const",
                                          "local volatile", "global", ""};
  EXPECT_EQ(qualifiers_of(program.kernel("qualified")), expected);
  EXPECT_EQ(qualifiers_of(through_a_bundle(program).kernel("qualified")), expected);
}

TEST_P(KernelReports, ImagesHaveTheirAccess) {
  const auto found = qualifiers_of(kernel("kernel void k(image2d_t a, write_only image2d_t b) {}"));
  if (device.emulates_images() && device.info().backend == "opencl") {
    EXPECT_EQ(found, (std::vector<std::string>{"global", "global"}));
  } else {
    EXPECT_EQ(found, (std::vector<std::string>{"global read_only", "global write_only"}));
  }
}

TEST_P(KernelReports, AttributesAreThoseOfTheSourceAndStayInBundles) {
  for (const auto& built : {program, through_a_bundle(program)}) {
    const auto attributes = [&](const char* name) { return built.kernel(name).info().attributes; };
    EXPECT_EQ(attributes("plain"), "");
    EXPECT_EQ(attributes("sized"), "reqd_work_group_size(8,1,1)");
    EXPECT_TRUE(
        mentions(attributes("hinted"), {"work_group_size_hint(4,2,1)", "vec_type_hint(uint4)"}));
    // PoCL leaves out a scalar's hint.
    if (device.info().backend == "hip") {
      EXPECT_EQ(attributes("scalar"), "vec_type_hint(float)");
    }
  }
}

TEST_P(KernelReports, ThePreferredMultipleIsAGpusSubgroup) {
  const auto info = program.kernel("plain").info();
  EXPECT_GE(info.preferred_group_multiple, 1U);
  EXPECT_LE(info.preferred_group_multiple, info.max_group_size);
  if (device.info().backend == "hip") {
    EXPECT_EQ(info.preferred_group_multiple, device.info().subgroup_size);
  }
}

TEST_P(KernelReports, TheRuntimeChoosesOnlyASizeThatNothingElseGives) {
  // gpx cannot split a prime above 256, while PoCL makes one group of it.
  const Grid prime{.global = 257, .runtime_chooses_local = true};
  const auto chosen = group_size("plain", prime);
  if (device.info().backend == "hip") {
    EXPECT_EQ(chosen, 1U);
  } else if (device.info().platform == "Portable Computing Language") {
    EXPECT_EQ(chosen, 257U);
  }
  EXPECT_EQ(group_size("plain", {.global = 64, .local = 2, .runtime_chooses_local = true}), 2U);
  EXPECT_EQ(group_size("sized", {.global = 64, .runtime_chooses_local = true}), 8U);
}

TEST_P(KernelReports, CopiesOfArgumentsOwnSmallAndLargeValues) {
  const auto out = device.create_buffer(4);
  std::array<int, 100> large{};
  std::iota(large.begin(), large.end(), 0);
  Arguments original;
  original.set(0, out).set(1, int4{0, 0, 0, 1000}).set(2, large);
  const auto copy = original;
  original.set(1, int4{}).set(2, std::array<int, 100>{});
  queue.launch(program.kernel("values"), {.global = 1}, copy);
  EXPECT_EQ(contents(out).at(0), 1099U);
}

TEST_P(KernelReports, EachFeatureOfTheDeviceIsAMacro) {
  const auto& info = device.info();
  if (info.backend == "opencl" && !info.runtime_version.starts_with("OpenCL 3")) {
    EXPECT_TRUE(info.opencl_c_features.empty());
    return;
  }
  EXPECT_EQ(std::ranges::count(info.opencl_c_features, "__opencl_c_int64"), 1);
  std::string text;
  for (const auto& feature : info.opencl_c_features) {
    text += "#ifndef " + feature + "\n#error " + feature + "\n#endif\n";
  }
  EXPECT_TRUE(device.build(source(text + "kernel void k(int x) {}"), {.options = "-cl-std=CL3.0"}));
}

}  // namespace
}  // namespace gpx::test
