#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

class Linking : public DeviceTest {
 protected:
  [[nodiscard]] CompiledUnit unit(const std::string& text, const BuildOptions& options = {}) const {
    return device.compile(Source::from_text(text, Language::opencl_c, "unit.cl"), options);
  }

  static constexpr const char* caller = R"(
    int scaled_id(void);
    kernel void k(global int* out, int term) { *out = scaled_id() + term; })";
};
INSTANTIATE_TEST_SUITE_P(On, Linking, ::testing::ValuesIn(native_opencl_c_targets()), name_of);

TEST_P(Linking, AUnitServesSeveralPrograms) {
  const auto shared = unit(caller);
  const auto out = device.create_buffer(4);
  for (const int scale : {10, 100}) {
    const auto callee = unit("int scaled_id(void) { return SCALE * get_global_id(0); }",
                             {.defines = {"SCALE=" + std::to_string(scale)}});
    const auto program = device.link({shared, callee});
    queue.launch(program.kernel("k"), {.global = 1, .offset = 7}, out, 2);
    EXPECT_EQ(contents<int>(out).at(0), (7 * scale) + 2);
  }
}

TEST_P(Linking, RefusesWhatIsMissingOrDefinedTwice) {
  GPX_EXPECT_ERROR(build, unit("int f(void) { return nothing; }"), "nothing");
  GPX_EXPECT_ERROR(invalid_argument, device.link({}), "nothing to link");
  GPX_EXPECT_ERROR(invalid_argument, device.link({CompiledUnit{}}), "compiled unit");
  GPX_EXPECT_ERROR(unsupported, device.compile(Source::from_text("", Language::hip)), "opencl-c");
  // PoCL finds these only at the launch, and ends the process.
  if (device.info().backend == "hip") {
    GPX_EXPECT_ERROR(build, device.link({unit(caller)}), "unit.cl:3:", "scaled_id is not defined");
    const auto* callee = "int scaled_id(void) { return 1; }";
    GPX_EXPECT_ERROR(build, device.link({unit(caller), unit(callee), unit(callee)}), "scaled_id",
                     "multiply defined");
  }
}

}  // namespace
}  // namespace gpx::test
