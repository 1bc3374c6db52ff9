#include "backends/hip/interop.hpp"

#include <fmt/format.h>

#include <bit>

#include "backends/hip/buffer.hpp"
#include "backends/hip/event.hpp"
#include "backends/hip/queue.hpp"

namespace gpx::hip {

std::unique_ptr<backend::Queue> Interop::adopt_queue(void* raw, QueueOptions& /*options*/) {
  return std::make_unique<Queue>(
      device_, Owned<hipStream_t>{static_cast<hipStream_t>(raw), {.is_borrowed = true}}, nullptr,
      std::nullopt);
}

std::unique_ptr<backend::Buffer> Interop::adopt_buffer(void* raw, backend::BufferRequest& request) {
  use_device(device_);
  hipDeviceptr_t base{};
  std::size_t size = 0;
  if (raw == nullptr || hipMemGetAddressRange(&base, &size, device_address_of(raw)) != hipSuccess) {
    throw InvalidArgument{"the pointer is not into device memory"};
  }
  const auto bytes_left =
      size - (std::bit_cast<std::size_t>(raw) - std::bit_cast<std::size_t>(base));
  if (request.bytes == 0 || request.bytes > bytes_left) {
    throw InvalidArgument{fmt::format(
        "cannot adopt {} bytes: the allocation has from 1 to {} there", request.bytes, bytes_left)};
  }
  return std::make_unique<Buffer>(static_cast<std::byte*>(raw));
}

std::unique_ptr<backend::Event> Interop::adopt_event(void* raw, bool& /*has_times*/) {
  if (raw == nullptr) {
    throw InvalidArgument{"the event is null"};
  }
  return std::make_unique<Event>(
      device_, nullptr, TimedStart{},
      Owned<hipEvent_t>{static_cast<hipEvent_t>(raw), {.is_borrowed = true}});
}

}  // namespace gpx::hip
