#include "src/inspect/occupancy.hpp"

#include <fmt/format.h>

#include <random>

#include "src/base/text.hpp"
#include "tests/support/programs.hpp"

#ifdef HAS_CUDA
#include <cuda_occupancy.h>
#endif

namespace gpx::test {
namespace {

using inspect::Demand;
using inspect::occupancy_of;

TEST(Occupancy, NamesWhatLimitsIt) {
  const auto limit = [](const Demand& demand, const char* architecture) {
    const auto occupancy = occupancy_of(demand, architecture).value();
    return fmt::format("{}/{} {}", occupancy.waves, occupancy.max_waves, occupancy.limit);
  };
  EXPECT_EQ(limit({64, 30, 0, 256, 64}, "gfx90a:xnack-"), "8/8 ");
  EXPECT_EQ(limit({65, 30, 0, 256, 64}, "gfx90a"), "7/8 registers");
  EXPECT_EQ(limit({8, 102, 0, 256, 64}, "gfx906"), "7/10 scalar registers");
  EXPECT_EQ(limit({8, 30, 32768, 256, 64}, "gfx942"), "2/8 local memory");
  EXPECT_EQ(limit({8, 30, 0, 128, 64}, "gfx906"), "8/10 group size");
  EXPECT_EQ(limit({32, 0, 0, 32, 32}, "sm_90a"), "32/64 group size");
  EXPECT_EQ(limit({128, 0, 0, 256, 32}, "sm_90"), "16/64 registers");
  EXPECT_FALSE(occupancy_of({8, 8, 0, 64, 64}, "gfx1999"));
  EXPECT_FALSE(occupancy_of({8, 8, 0, 0, 64}, "gfx90a"));
}

#ifdef NEW_CLANG
/// Kernels that claim seeded amounts of each resource. Returns their groups' sizes too.
std::pair<std::string, std::vector<std::size_t>> demanding_kernels() {
  std::mt19937 random{5};
  const auto up_to = [&](std::size_t most) { return random() % (most + 1); };
  std::string source;
  std::vector<std::size_t> groups;
  for (std::size_t index = 0; index < 120; ++index) {
    const auto group = groups.emplace_back(std::size_t{32} << up_to(3));
    source += fmt::format(
        R"(__attribute__((reqd_work_group_size({}, 1, 1))) kernel void k{}(global char* out) {{
             local volatile char bytes[{}];
             {}
             __asm volatile("" ::: "v{}", "s{}");
           }})",
        group, index, 512 * (1 + up_to(100)), index % 3 == 0 ? "*out = bytes[*out];" : "",
        up_to(index % 3 == 1 ? 255 : 40), up_to(95));
  }
  return {source, groups};
}

TEST(Occupancy, OnAmdIsThatOfLlvmsRemarks) {
  const auto [source, groups] = demanding_kernels();
  for (const auto& [target, wave] :
       std::initializer_list<std::pair<std::string, std::size_t>>{{"gfx906", 64},
                                                                  {"gfx908", 64},
                                                                  {"gfx90a", 64},
                                                                  {"gfx942", 64},
                                                                  {"gfx950", 64},
                                                                  {"gfx1010", 32},
                                                                  {"gfx1030", 32},
                                                                  {"gfx1030", 64},
                                                                  {"gfx1100", 32},
                                                                  {"gfx1100", 64},
                                                                  {"gfx1102", 32},
                                                                  {"gfx1201", 32}}) {
    const auto compiled = run_command(
        {NEW_CLANG, "--target=amdgcn-amd-amdhsa", "-mcpu=" + target, "-nogpulib", "-O1", "-w",
         wave == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64",
         "-Rpass-analysis=kernel-resource-usage", "-S", "-o", "/dev/null", "-x", "cl", "-"},
        {}, source);
    ASSERT_TRUE(exits_with(compiled, 0));
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const auto remarks = base::after(compiled.errors, fmt::format("Function Name: k{} ", index));
      const auto figure = [&](const char* label) {
        return base::parse_whole_number(base::leading_digits(base::after(remarks, label))).value();
      };
      const Demand demand{figure(" VGPRs: "), figure("TotalSGPRs: "),
                          figure("LDS Size [bytes/block]: "), groups[index], wave};
      EXPECT_EQ(occupancy_of(demand, target).value().waves, figure("Occupancy [waves/SIMD]: "))
          << fmt::format("{}, waves of {}: {} and {} registers, {} bytes, groups of {}", target,
                         wave, demand.registers, demand.scalar_registers, demand.local_bytes,
                         demand.group_size);
    }
  }
}
#endif

#ifdef HAS_CUDA
struct NvidiaGpu {
  int major;
  int minor;
  int threads;
  std::size_t shared_kib;
};

int groups_by_cuda(const NvidiaGpu& gpu, const Demand& demand) {
  cudaOccDeviceProp device;
  device.computeMajor = gpu.major;
  device.computeMinor = gpu.minor;
  device.maxThreadsPerBlock = 1024;
  device.maxThreadsPerMultiprocessor = gpu.threads;
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.warpSize = 32;
  device.numSms = 1;
  device.reservedSharedMemPerBlock = gpu.major >= 8 ? 1024 : 0;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin = std::size_t{48} << 10;
  device.sharedMemPerMultiprocessor = gpu.shared_kib << 10;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024;
  kernel.numRegs = static_cast<int>(demand.registers);
  kernel.sharedSizeBytes = demand.local_bytes;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  EXPECT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state,
                                                    static_cast<int>(demand.group_size), 0),
            CUDA_OCC_SUCCESS);
  return result.activeBlocksPerMultiprocessor;
}

TEST(Occupancy, OnNvidiaIsThatOfCudasCalculator) {
  std::mt19937 random{5};
  for (const auto& gpu : {NvidiaGpu{7, 0, 2048, 96},
                          {7, 5, 1024, 64},
                          {8, 0, 2048, 164},
                          {8, 6, 1536, 100},
                          {8, 7, 1536, 164},
                          {8, 9, 1536, 100},
                          {9, 0, 2048, 228},
                          {10, 0, 2048, 228},
                          {12, 0, 1536, 100}}) {
    const auto target = fmt::format("sm_{}{}", gpu.major, gpu.minor);
    for (int round = 0; round < 300; ++round) {
      const Demand demand{.registers = 1 + (random() % (round % 2 == 0 ? 255 : 40)),
                          .local_bytes = round % 3 == 0 ? random() % 49152 : 0,
                          .group_size = 1 + (random() % (round % 5 == 0 ? 1024 : 128)),
                          .wave_size = 32};
      EXPECT_EQ(
          occupancy_of(demand, target).value().waves,
          static_cast<std::size_t>(groups_by_cuda(gpu, demand)) * ((demand.group_size + 31) / 32))
          << fmt::format("{}: {} registers, {} bytes, groups of {}", target, demand.registers,
                         demand.local_bytes, demand.group_size);
    }
  }
}
#endif

}  // namespace
}  // namespace gpx::test
