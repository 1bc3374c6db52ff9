#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>
#include <string>

#include "benchmarks/raw/kernels.hpp"
#include "benchmarks/raw/runtime.hpp"

namespace raw {
namespace {

// Khronos' handles throw if a release fails, which taints each lambda that holds one.
// NOLINTBEGIN(bugprone-exception-escape)
class OpenCl final : public Runtime {
 public:
  explicit OpenCl(const cl::Device& device) : context_{device}, queue_{context_, device} {}

  Work sha256(std::span<const std::byte> input, std::size_t length, std::size_t count) override {
    const auto data = buffer(length * count);
    const auto digests = buffer(32 * count);
    for (std::size_t at = 0; at < length * count; at += input.size()) {
      queue_.enqueueWriteBuffer(data, CL_TRUE, at, std::min(input.size(), (length * count) - at),
                                input.data());
    }
    const auto items = (count + sha256_group_size - 1) / sha256_group_size * sha256_group_size;
    return work(digests, [=, this,
                          kernel = build(sha256_kernel, "sha256",
                                         "-DLENGTH=" + std::to_string(length))]() mutable {
      kernel.setArg(0, data);
      kernel.setArg(1, digests);
      kernel.setArg(2, cl_ulong{count});
      queue_.enqueueNDRangeKernel(kernel, cl::NullRange, items, sha256_group_size);
    });
  }

  Work fill_image(std::size_t side) override {
    const cl::Image2D image{context_, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNSIGNED_INT8}, side, side};
    return {[=, this] {
              queue_.enqueueFillImage(image, cl_uint4{{1, 2, 3, 4}}, {0, 0, 0}, {side, side, 1});
            },
            [this] { queue_.finish(); },
            [=, this](std::span<std::byte> to) {
              queue_.enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {to.size() / 4, 1, 1}, 0, 0,
                                      to.data());
            }};
  }

  Work fill_buffer(std::size_t bytes) override {
    const auto target = buffer(bytes);
    return work(target, [=, this] { queue_.enqueueFillBuffer(target, fill_word, 0, bytes); });
  }

  Work write(std::span<const std::byte> from) override {
    const auto target = buffer(from.size());
    return work(target, [=, this] {
      queue_.enqueueWriteBuffer(target, CL_TRUE, 0, from.size(), from.data());
    });
  }

  Work read(std::span<std::byte> to) override {
    const auto source = buffer(to.size());
    queue_.enqueueFillBuffer(source, fill_word, 0, to.size());
    return work(source,
                [=, this] { queue_.enqueueReadBuffer(source, CL_TRUE, 0, to.size(), to.data()); });
  }

  Work copy_pinned(std::size_t bytes, bool is_write) override {
    const auto device = buffer(bytes);
    const cl::Buffer host{context_, CL_MEM_ALLOC_HOST_PTR, bytes};
    const std::shared_ptr<void> pinned{
        queue_.enqueueMapBuffer(host, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes),
        [=, this](void* mapped) { queue_.enqueueUnmapMemObject(host, mapped); }};
    std::ranges::fill(std::span{static_cast<unsigned*>(pinned.get()), bytes / 4},
                      is_write ? fill_word : 0);
    queue_.enqueueFillBuffer(device, is_write ? 0 : fill_word, 0, bytes);
    auto copying = work(device, [=, this] {
      is_write ? queue_.enqueueWriteBuffer(device, CL_FALSE, 0, bytes, pinned.get())
               : queue_.enqueueReadBuffer(device, CL_FALSE, 0, bytes, pinned.get());
    });
    if (!is_write) {
      copying.read_back = reading_from(pinned);
    }
    return copying;
  }

  Work launch() override {
    const auto sum = buffer(4);
    queue_.enqueueFillBuffer(sum, 0U, 0, 4);
    return work(sum, [=, this, more = buffer(4), kernel = build(add_kernel, "add", "")]() mutable {
      kernel.setArg(0, sum);
      kernel.setArg(1, more);
      kernel.setArg(2, 0U);
      kernel.setArg(3, 1U);
      queue_.enqueueNDRangeKernel(kernel, cl::NullRange, 1, 1);
    });
  }

 private:
  [[nodiscard]] cl::Buffer buffer(std::size_t bytes) const {
    return {context_, CL_MEM_READ_WRITE, bytes};
  }

  [[nodiscard]] cl::Kernel build(const char* text, const char* name,
                                 const std::string& options) const {
    const cl::Program program{context_, std::string{opencl_prelude} + text};
    program.build(options.c_str());
    return {program, name};
  }

  Work work(const cl::Buffer& output, std::function<void()> run) {
    return {std::move(run), [this] { queue_.finish(); },
            [=, this](std::span<std::byte> to) {
              queue_.enqueueReadBuffer(output, CL_TRUE, 0, to.size(), to.data());
            }};
  }

  cl::Context context_;
  cl::CommandQueue queue_;
};
// NOLINTEND(bugprone-exception-escape)

}  // namespace

const char* const backend = "opencl";

std::unique_ptr<Runtime> open(void* device, int /*ordinal*/) {
  return std::make_unique<OpenCl>(cl::Device{static_cast<cl_device_id>(device)});
}

}  // namespace raw
