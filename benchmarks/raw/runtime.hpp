#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

/// The baselines: what a careful programmer writes straight against OpenCL or HIP.
namespace raw {

/// What is timed. It holds its own resources.
struct Work {
  std::function<void()> run;
  std::function<void()> wait;
  /// Copies the start of what it wrote on the device, if it writes anything there.
  std::function<void(std::span<std::byte>)> read_back{};
};

/// Every byte of a fill is one of this word's, and no two of those are alike.
inline constexpr unsigned fill_word = 0x04030201;

class Runtime {
 public:
  Runtime() = default;
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  virtual ~Runtime() = default;

  /// `count` messages of `length` bytes, a multiple of 4, which repeat `input`.
  virtual Work sha256(std::span<const std::byte> input, std::size_t length, std::size_t count) = 0;
  /// RGBA8. HIP has no call for it, so there it is a fill of as many bytes.
  virtual Work fill_image(std::size_t side) = 0;
  virtual Work fill_buffer(std::size_t bytes) = 0;
  /// Blocking, from or to ordinary memory.
  virtual Work write(std::span<const std::byte> from) = 0;
  virtual Work read(std::span<std::byte> to) = 0;
  virtual Work write_pinned(std::size_t bytes) = 0;
  /// One work-item of `add_kernel`.
  virtual Work launch() = 0;
};

/// Each program links one of the two. `device` is OpenCL's, and `ordinal` HIP's.
std::unique_ptr<Runtime> open(void* device, int ordinal);
extern const char* const backend;

}  // namespace raw
