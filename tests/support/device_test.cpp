#include "tests/support/device_test.hpp"

#include <map>
#include <numeric>

#include "src/base/selector.hpp"
#include "src/base/text.hpp"

namespace gpx::test {
namespace {

constexpr const char* opencl_macros = R"(
#define KERNEL __kernel
#define GLOBAL __global
#define CONSTANT __constant
#define LOCAL(T) __local T*
#define SHARED __local
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define ID(axis) get_global_id(axis)
#define LOCAL_ID(axis) get_local_id(axis)
#define LOCAL_SIZE(axis) get_local_size(axis)
#define GLOBAL_SIZE(axis) get_global_size(axis)
#define ATOMIC_ADD atomic_add
#define WITH_GRID
#define OFFSET_ID(axis) get_global_id(axis)
#define DIMENSIONS get_work_dim()
)";

constexpr const char* hip_macros = R"(
#include <gpx/kernel.h>
#define KERNEL __global__
#define GLOBAL
#define CONSTANT const
#define LOCAL(T) gpx::Local<T>
#define SHARED __shared__
#define BARRIER __syncthreads()
#define AXIS(v, axis) (size_t)((axis) == 0 ? (unsigned)v.x : (axis) == 1 ? (unsigned)v.y : (unsigned)v.z)
#define LOCAL_ID(axis) AXIS(threadIdx, axis)
#define LOCAL_SIZE(axis) AXIS(blockDim, axis)
#define ID(axis) (AXIS(blockIdx, axis) * LOCAL_SIZE(axis) + LOCAL_ID(axis))
#define GLOBAL_SIZE(axis) (AXIS(gridDim, axis) * LOCAL_SIZE(axis))
#define ATOMIC_ADD atomicAdd
#define WITH_GRID , gpx::Grid grid
#define OFFSET_ID(axis) grid.global_id(axis)
#define DIMENSIONS grid.dimensions
)";

}  // namespace

void PrintTo(const Target& target, std::ostream* out) {
  *out << target.selector << " in " << to_string(target.language);
}

std::vector<Target> all_targets() {
  static const auto devices =
      base::environment_variable("GPX_DEVICE") ? std::vector{open_device().info()} : list_devices();
  std::vector<Target> targets;
  for (const auto& device : devices) {
    for (const auto language : device.languages) {
      targets.push_back({base::selector_of(device), language});
    }
  }
  return targets;
}

std::vector<Target> targets_of(const std::string& backend) {
  auto targets = all_targets();
  std::erase_if(targets, [&](const Target& target) {
    return !target.selector.starts_with(backend) ||
           (target.language == Language::hip) != (backend == "hip");
  });
  return targets;
}

std::vector<Target> image_targets() {
  auto targets = all_targets();
  for (const auto& target : all_targets()) {
    const auto [backend, which] = base::parse_selector(target.selector);
    if (base::select_device(query_backend(backend), which).has_image_hardware) {
      targets.push_back({target.selector, target.language, true});
    }
  }
  return targets;
}

std::vector<Target> opencl_c_targets() {
  auto targets = image_targets();
  std::erase_if(targets,
                [](const Target& target) { return target.language != Language::opencl_c; });
  return targets;
}

std::vector<Target> native_opencl_c_targets() {
  auto targets = opencl_c_targets();
  std::erase_if(targets, [](const Target& target) { return target.emulates_images; });
  return targets;
}

std::string name_of(const ::testing::TestParamInfo<Target>& info) {
  return base::replace_all(info.param.selector, ":", "") +
         (info.param.language == Language::hip ? "_cxx" : "_cl") +
         (info.param.emulates_images ? "_emulated" : "");
}

std::string in_either_language(Language language) {
  return language == Language::hip ? hip_macros : opencl_macros;
}

std::vector<std::uint32_t> counting(std::size_t count, std::uint32_t start) {
  std::vector<std::uint32_t> values(count);
  std::iota(values.begin(), values.end(), start);
  return values;
}

Device DeviceTest::shared_device() {
  static std::map<std::pair<std::string, bool>, Device> devices;
  auto& shared = devices[{GetParam().selector, GetParam().emulates_images}];
  if (!shared) {
    shared = open_device(GetParam().selector, {.emulate_images = GetParam().emulates_images});
  }
  return shared;
}

Source DeviceTest::source(const std::string& text) {
  return Source::from_text(in_either_language(language()) + text, language());
}

bool DeviceTest::is_simulated() const {
  return base::lowercase(device.info().name).find("simulated") != std::string::npos;
}

void DeviceTest::delay(const Queue& busy, int times) const {
  static std::map<std::string, Kernel> kernels;
  auto& spin = kernels[name_of({GetParam(), 0})];
  if (!spin) {
    spin = kernel(R"(KERNEL void k(GLOBAL unsigned* out, unsigned steps) {
                       unsigned x = steps;
                       for (unsigned i = 0; i < steps; ++i) x = (x ^ (x >> 7)) * 2654435761u + i;
                       out[0] = x; })");
  }
  const unsigned on_a_gpu = is_simulated() ? 100'000 : 8'000'000;
  const unsigned steps = device.info().type == DeviceType::gpu ? on_a_gpu : 30'000'000;
  for (int count = 0; count < times; ++count) {
    busy.launch(spin, {.global = 1}, device.create_buffer(4), steps);
  }
}

}  // namespace gpx::test
