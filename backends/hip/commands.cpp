#include "backends/hip/commands.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "backends/hip/buffer.hpp"
#include "backends/hip/image.hpp"
#include "backends/hip/kernel.hpp"
#include "backends/hip/platform/platform.hpp"
#include "backends/hip/recording.hpp"
#include "src/hal/rows.hpp"

namespace gpx::hip {
namespace {

constexpr std::size_t widest_memset = 4;

/// Shortens a pattern that repeats itself: to one byte if possible, else to no less than 4 bytes.
std::span<const std::byte> shortest_form(std::span<const std::byte> pattern) {
  if (is_one_byte_repeated(pattern)) {
    return pattern.first(1);
  }
  while (pattern.size() > widest_memset &&
         std::ranges::equal(pattern.first(pattern.size() / 2), pattern.last(pattern.size() / 2))) {
    pattern = pattern.first(pattern.size() / 2);
  }
  return pattern;
}

bool is_1d_array(const backend::CopyOperand& operand) {
  return operand.image != nullptr &&
         static_cast<Image*>(operand.image)->kind() == ImageKind::image1d_array;
}

/// With `has_rows_as_slices`, each row of the operand is a slice to HIP.
void describe_side(const backend::CopyOperand& operand, std::size_t row_bytes,
                   bool has_rows_as_slices, hipArray_t& array, hipPos& origin,
                   hipPitchedPtr& memory) {
  if (operand.image != nullptr) {
    array = static_cast<Image*>(operand.image)->array();
    const auto [x, y, z] = operand.origin;
    origin = has_rows_as_slices ? hipPos{x, 0, y} : hipPos{x, y, z};
  } else {
    memory = {operand.host != nullptr ? operand.host : pointer_of(operand.address),
              operand.row_pitch, row_bytes,
              has_rows_as_slices ? 1 : operand.slice_pitch / operand.row_pitch};
  }
}

}  // namespace

bool is_one_byte_repeated(std::span<const std::byte> pattern) {
  return std::ranges::adjacent_find(pattern, std::not_equal_to{}) == pattern.end();
}

void Commands::launch(const backend::Launch& launch) {
  use_device(device_);
  if (const auto& kernel = *static_cast<Kernel*>(launch.kernel);
      kernel.printf_strings() == nullptr) {
    kernel.launch(launch, stream_);
  } else {
    printf_buffer_.launch(kernel, launch);
  }
}

void Commands::copy_bytes(void* to, const void* from, std::size_t bytes, hipMemcpyKind direction) {
  use_device(device_);
  check(hipMemcpyAsync(to, from, bytes, direction, stream_), "hipMemcpyAsync");
}

void Commands::write(backend::BufferAddress to, std::span<const std::byte> from) {
  copy_bytes(pointer_of(to), from.data(), from.size(), hipMemcpyHostToDevice);
}

void Commands::read(backend::BufferAddress from, std::span<std::byte> to) {
  copy_bytes(to.data(), pointer_of(from), to.size(), hipMemcpyDeviceToHost);
}

void Commands::copy(backend::BufferAddress from, backend::BufferAddress to, std::size_t bytes) {
  copy_bytes(pointer_of(to), pointer_of(from), bytes, hipMemcpyDeviceToDevice);
}

void Commands::set_bytes(std::byte* to, std::size_t bytes, std::span<const std::byte> pattern) {
  if (platform::would_overrun(to, bytes)) {
    // HIP has read ordinary host memory by the time that the call returns.
    std::array<std::byte, 8> values{};
    for (std::size_t at = 0; at < bytes; ++at) {
      values.at(at) = pattern[at % pattern.size()];
    }
    copy_bytes(to, values.data(), bytes, hipMemcpyHostToDevice);
    return;
  }
  use_device(device_);
  int value = 0;
  std::memcpy(&value, pattern.data(), pattern.size());
  if (pattern.size() == 1) {
    check(hipMemsetAsync(to, value, bytes, stream_), "hipMemsetAsync");
  } else if (pattern.size() == 2) {
    check(hipMemsetD16Async(device_address_of(to), static_cast<std::uint16_t>(value), bytes / 2,
                            stream_),
          "hipMemsetD16Async");
  } else {
    check(hipMemsetD32Async(device_address_of(to), value, bytes / 4, stream_), "hipMemsetD32Async");
  }
}

void Commands::fill(backend::BufferAddress to, std::size_t bytes,
                    std::span<const std::byte> pattern) {
  auto* const start = pointer_of(to);
  pattern = shortest_form(pattern);
  if (pattern.size() <= widest_memset) {
    set_bytes(start, bytes, pattern);
    return;
  }
  // Set one pattern word by word, then double it. That needs no compiler and no host memory.
  for (std::size_t at = 0; at < pattern.size(); at += widest_memset) {
    set_bytes(start + at, widest_memset, pattern.subspan(at, widest_memset));
  }
  for (auto filled = pattern.size(); filled < bytes; filled *= 2) {
    copy_bytes(start + filled, start, std::min(filled, bytes - filled), hipMemcpyDeviceToDevice);
  }
}

void Commands::copy_box(const backend::BoxCopy& box) {
  if ((is_1d_array(box.from) || is_1d_array(box.to)) && !platform::copies_layers_as_slices()) {
    backend::for_each_row(box, [&](const backend::BoxCopy& layer) { copy_whole_box(layer); });
  } else {
    copy_whole_box(box);
  }
}

void Commands::copy_whole_box(const backend::BoxCopy& box) {
  const auto& [from, to, size, element_bytes] = box;
  hipMemcpy3DParms copy{};
  const bool is_layered =
      (is_1d_array(from) || is_1d_array(to)) && platform::copies_layers_as_slices();
  describe_side(from, size[0] * element_bytes, is_layered, copy.srcArray, copy.srcPos, copy.srcPtr);
  describe_side(to, size[0] * element_bytes, is_layered, copy.dstArray, copy.dstPos, copy.dstPtr);
  copy.extent = is_layered ? hipExtent{size[0], 1, size[1]} : hipExtent{size[0], size[1], size[2]};
  copy.kind = to.host != nullptr ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
  if (from.host != nullptr) {
    copy.kind = hipMemcpyHostToDevice;
  }
  use_device(device_);
  platform::adapt_copy(copy);
  check(hipMemcpy3DAsync(&copy, stream_), "hipMemcpy3DAsync");
}

void Commands::replay(backend::Recording& recording) {
  use_device(device_);
  static_cast<Recording&>(recording).launch(stream_);
}

}  // namespace gpx::hip
