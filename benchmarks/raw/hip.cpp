// This header of gpx only lets old HIP headers compile with a new CUDA.
#ifdef GPX_NEEDS_CUDA_BRIDGE
#include "backends/hip/platform/cuda_bridge.hpp"
#endif

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <source_location>
#include <stdexcept>
#include <string>
#include <tuple>

#include "benchmarks/raw/kernels.hpp"
#include "benchmarks/raw/runtime.hpp"

namespace raw {
namespace {

using Memory = std::shared_ptr<std::byte>;

void check(auto status, std::source_location where = std::source_location::current()) {
  if (static_cast<int>(status) != 0) {
    throw std::runtime_error{"HIP error " + std::to_string(static_cast<int>(status)) + " in " +
                             where.function_name()};
  }
}

Memory allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(hipMalloc(&memory, bytes));
  return {static_cast<std::byte*>(memory), [](void* used) { std::ignore = hipFree(used); }};
}

/// The module stays loaded to the end of the program.
hipFunction_t build(const char* text, const char* name, const std::string& define) {
  hiprtcProgram program = nullptr;
  check(hiprtcCreateProgram(&program, (std::string{hip_prelude} + text).c_str(), name, 0, nullptr,
                            nullptr));
#ifdef __HIP_PLATFORM_NVIDIA__
  // By default, NVRTC compiles for an old GPU.
  int device = 0;
  hipDeviceProp_t properties{};
  check(hipGetDevice(&device));
  check(hipGetDeviceProperties(&properties, device));
  const auto target =
      "--gpu-architecture=compute_" + std::to_string((properties.major * 10) + properties.minor);
  std::array options{define.c_str(), target.c_str()};
#else
  std::array options{define.c_str()};
#endif
  check(hiprtcCompileProgram(program, options.size(), options.data()));
  std::size_t size = 0;
  check(hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  check(hiprtcGetCode(program, code.data()));
  check(hiprtcDestroyProgram(&program));
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  check(hipModuleLoadData(&module, code.data()));
  check(hipModuleGetFunction(&function, module, name));
  return function;
}

class Hip final : public Runtime {
 public:
  explicit Hip(int ordinal) {
    check(hipSetDevice(ordinal));
    check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking));
  }
  Hip(const Hip&) = delete;
  Hip& operator=(const Hip&) = delete;
  ~Hip() override { std::ignore = hipStreamDestroy(stream_); }

  Work sha256(std::span<const std::byte> input, std::size_t length, std::size_t count) override {
    const auto data = allocate(length * count);
    const auto digests = allocate(32 * count);
    for (std::size_t at = 0; at < length * count; at += input.size()) {
      copy(data.get() + at, input.data(), std::min(input.size(), (length * count) - at),
           hipMemcpyHostToDevice);
    }
    const auto groups = static_cast<unsigned>((count + sha256_group_size - 1) / sha256_group_size);
    return work(
        digests,
        [=, this, kernel = build(sha256_kernel, "sha256", "-DLENGTH=" + std::to_string(length))] {
          start(kernel, groups, sha256_group_size, data.get(), digests.get(), count);
        });
  }

  Work fill_image(std::size_t side) override { return fill_buffer(side * side * 4); }

  Work fill_buffer(std::size_t bytes) override {
    const auto target = allocate(bytes);
    return work(target, [=, this] { fill(target, fill_word, bytes); });
  }

  Work write(std::span<const std::byte> from) override {
    const auto target = allocate(from.size());
    return work(target,
                [=, this] { copy(target.get(), from.data(), from.size(), hipMemcpyHostToDevice); });
  }

  Work read(std::span<std::byte> to) override {
    const auto source = allocate(to.size());
    fill(source, fill_word, to.size());
    return work(source,
                [=, this] { copy(to.data(), source.get(), to.size(), hipMemcpyDeviceToHost); });
  }

  Work copy_pinned(std::size_t bytes, bool is_write) override {
    const auto device = allocate(bytes);
    void* memory = nullptr;
    check(hipHostMalloc(&memory, bytes, 0));
    const std::shared_ptr<void> pinned{memory, [](void* used) { std::ignore = hipHostFree(used); }};
    std::ranges::fill(std::span{static_cast<unsigned*>(memory), bytes / 4},
                      is_write ? fill_word : 0);
    fill(device, is_write ? 0 : fill_word, bytes);
    auto copying = work(device, [=, this] {
      check(
          is_write
              ? hipMemcpyAsync(device.get(), pinned.get(), bytes, hipMemcpyHostToDevice, stream_)
              : hipMemcpyAsync(pinned.get(), device.get(), bytes, hipMemcpyDeviceToHost, stream_));
    });
    if (!is_write) {
      copying.read_back = reading_from(pinned);
    }
    return copying;
  }

  Work launch() override {
    const auto sum = allocate(4);
    fill(sum, 0, 4);
    return work(sum, [=, this, more = allocate(4), kernel = build(add_kernel, "add", "-DNDEBUG")] {
      start(kernel, 1, 1, sum.get(), more.get(), 0U, 1U);
    });
  }

 private:
  void start(hipFunction_t kernel, unsigned groups, unsigned group_size, auto... values) {
    std::array arguments{static_cast<void*>(&values)...};
    check(hipModuleLaunchKernel(kernel, groups, 1, 1, group_size, 1, 1, 0, stream_,
                                arguments.data(), nullptr));
  }

  /// The bytes have arrived when it returns, which hipMemcpy does not promise.
  void copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind direction) {
    check(hipMemcpyAsync(to, from, bytes, direction, stream_));
    check(hipStreamSynchronize(stream_));
  }

  void fill(const Memory& target, unsigned word, std::size_t bytes) {
    // NOLINTNEXTLINE(bugprone-bitwise-pointer-cast): an integer on NVIDIA, and a pointer on AMD.
    check(hipMemsetD32Async(std::bit_cast<hipDeviceptr_t>(target.get()), static_cast<int>(word),
                            bytes / 4, stream_));
  }

  Work work(const Memory& output, std::function<void()> run) {
    return {std::move(run), [this] { check(hipStreamSynchronize(stream_)); },
            [=, this](std::span<std::byte> to) {
              copy(to.data(), output.get(), to.size(), hipMemcpyDeviceToHost);
            }};
  }

  hipStream_t stream_ = nullptr;
};

}  // namespace

const char* const backend = "hip";

std::unique_ptr<Runtime> open(void* /*device*/, int ordinal) {
  return std::make_unique<Hip>(ordinal);
}

}  // namespace raw
