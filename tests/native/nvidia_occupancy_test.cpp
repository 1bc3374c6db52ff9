#ifdef GPX_NEEDS_CUDA_BRIDGE
#include "backends/hip/platform/cuda_bridge.hpp"
#endif

#include <fmt/format.h>

#include <gpx/native/hip.hpp>

#include "src/harness/worker/launch_code.hpp"
#include "tests/support/device_test.hpp"

namespace gpx::test {
namespace {

constexpr const char* hungry_kernel = R"(
kernel void k(global float* data, local float* passed, int rounds) {
  local float tile[LOCAL_FLOATS];
  float held[HELD];
#pragma unroll
  for (int i = 0; i < HELD; ++i) held[i] = data[get_global_id(0) + i];
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < HELD; ++i) held[i] = held[i] * held[(i + 1) % HELD] + 1;
  }
  tile[get_local_id(0) * rounds] = passed[rounds] = held[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[rounds] + passed[0];
})";

class NvidiaOccupancy : public DeviceTest {
 protected:
  void SetUp() override { ASSERT_EQ(hipSetDevice(native::hip::handle_of(device)), hipSuccess); }

  void expect_cudas_waves(const Program& program, std::size_t group, std::size_t passed_bytes) {
    const auto kernel = program.kernel("k");
    int groups = 0;
    ASSERT_EQ(cuOccupancyMaxActiveBlocksPerMultiprocessor(&groups, native::hip::handle_of(kernel),
                                                          static_cast<int>(group), passed_bytes),
              CUDA_SUCCESS);
    const bench::LaunchInfo launch{program, kernel, Grid{.global = group, .local = group},
                                   passed_bytes};
    const auto code = bench::inspect_launches(device.info(), {launch}).at(0);
    EXPECT_EQ(code.occupancy.value().waves, static_cast<std::size_t>(groups) * ((group + 31) / 32))
        << fmt::format("{} registers, {} local bytes, groups of {}", code.registers.value(),
                       code.local_bytes.value(), group);
  }
};
INSTANTIATE_TEST_SUITE_P(On, NvidiaOccupancy, ::testing::ValuesIn(targets_of("hip")), name_of);

TEST_P(NvidiaOccupancy, IsThatOfCudasCall) {
  for (const auto [held, local_floats] :
       {std::array{2, 4}, {2, 2000}, {2, 7000}, {40, 4}, {70, 1000}, {150, 4}}) {
    const auto program =
        device.build(Source::from_text(hungry_kernel, Language::opencl_c),
                     {.options = fmt::format("-DHELD={} -DLOCAL_FLOATS={}", held, local_floats)});
    for (const std::size_t group : {1U, 32U, 96U, 200U, 256U}) {
      for (const std::size_t passed_bytes : {16U, 5008U, 16384U}) {
        expect_cudas_waves(program, group, passed_bytes);
      }
    }
  }
}

}  // namespace
}  // namespace gpx::test
