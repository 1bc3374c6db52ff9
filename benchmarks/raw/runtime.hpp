#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <span>

/// The baselines: what a careful programmer writes straight against OpenCL or HIP.
namespace raw {

/// One operation to time. Its functions own the resources that they use.
struct Work {
  std::function<void()> run;
  std::function<void()> wait;
  /// Copies the start of the operation's output from the device. Not set if there is no output.
  std::function<void(std::span<std::byte>)> read_back{};
};

/// The `read_back` of an operation whose output is on the host.
inline auto reading_from(const std::shared_ptr<void>& host) {
  return [host](std::span<std::byte> to) { std::memcpy(to.data(), host.get(), to.size()); };
}

/// The fill pattern. Its four bytes differ, so that no runtime can fill with a single byte.
inline constexpr unsigned fill_word = 0x04030201;

class Runtime {
 public:
  Runtime() = default;
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  virtual ~Runtime() = default;

  /// `count` messages of `length` bytes, a multiple of 4, which repeat `input`.
  virtual Work sha256(std::span<const std::byte> input, std::size_t length, std::size_t count) = 0;
  /// Fills a square RGBA8 image. HIP has no image fill, so there it fills a buffer of as many
  /// bytes.
  virtual Work fill_image(std::size_t side) = 0;
  virtual Work fill_buffer(std::size_t bytes) = 0;
  /// `write` and `read` block, and use pageable host memory.
  virtual Work write(std::span<const std::byte> from) = 0;
  virtual Work read(std::span<std::byte> to) = 0;
  /// Copies `fill_word`s from pinned host memory or to it.
  virtual Work copy_pinned(std::size_t bytes, bool is_write) = 0;
  /// One work-item of `add_kernel`.
  virtual Work launch() = 0;
};

/// Each benchmark program links either hip.cpp or opencl.cpp. OpenCL uses `device`, and HIP
/// `ordinal`.
std::unique_ptr<Runtime> open(void* device, int ordinal);
extern const char* const backend;

}  // namespace raw
