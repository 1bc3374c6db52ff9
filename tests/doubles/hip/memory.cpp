#include "tests/doubles/hip/memory.hpp"

#include <cstring>
#include <map>

namespace gpx::doubles {
namespace {

constexpr int host = -1;
constexpr std::size_t capacity = std::size_t{2} << 30;
constexpr std::align_val_t alignment{256};

struct Block {
  std::byte* start;
  std::size_t bytes;
  int device;
};

auto& blocks() {
  static auto& live = *new std::map<const void*, std::shared_ptr<Block>, std::greater<>>;
  return live;
}

std::shared_ptr<Block> block_at(const void* address) {
  const auto found = blocks().lower_bound(address);
  return found != blocks().end() && address < found->second->start + found->second->bytes
             ? found->second
             : nullptr;
}

template <class Element>
Step set_elements(void* to, Element value, std::size_t count) {
  require(is_device_memory(to, count * sizeof(value)) &&
          reinterpret_cast<std::uintptr_t>(to) % sizeof(value) == 0);
  return [=, guard = guard_for(to)] {
    guard();
    std::fill_n(static_cast<Element*>(to), count, value);
  };
}

}  // namespace

std::byte* allocate(std::size_t bytes, bool on_host) {
  auto used = bytes;
  for (const auto& [start, block] : blocks()) {
    used += block->bytes;
  }
  require(used <= capacity, hipErrorOutOfMemory);
  auto* const start = static_cast<std::byte*>(operator new(bytes, alignment));
  std::memset(start, 0xcd, bytes);
  blocks()[start] = std::make_shared<Block>(Block{start, bytes, on_host ? host : current_device()});
  return start;
}

void release(void* start) {
  require(blocks().erase(start) == 1);
  operator delete(start, alignment);
}

bool is_device_memory(const void* start, std::size_t bytes) {
  const auto block = block_at(start);
  return block && block->device == current_device() &&
         static_cast<const std::byte*>(start) + bytes <= block->start + block->bytes;
}

Step guard_for(const void* address) {
  const auto block = block_at(address);
  return [is_known = block != nullptr, weak = std::weak_ptr{block}] {
    if (is_known && weak.expired()) {
      die("queued work uses memory that was freed");
    }
  };
}

}  // namespace gpx::doubles

using namespace gpx::doubles;

GPX_API hipError_t hipMalloc(void** memory, std::size_t bytes) {
  return answer(__func__, [&] { *memory = allocate(bytes); });
}

GPX_API hipError_t hipHostMalloc(void** memory, std::size_t bytes, unsigned /*flags*/) {
  return answer(__func__, [&] { *memory = allocate(bytes, /*on_host=*/true); });
}

GPX_API hipError_t hipFree(void* memory) {
  return answer(__func__, [&] { release(memory); });
}

GPX_API hipError_t hipHostFree(void* memory) {
  return answer(__func__, [&] { release(memory); });
}

GPX_API hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, std::size_t* bytes,
                                         hipDeviceptr_t address) {
  return answer(__func__, [&] {
    require(is_device_memory(address, 0), hipErrorNotFound);
    *base = block_at(address)->start;
    *bytes = block_at(address)->bytes;
  });
}

GPX_API hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind,
                                  hipStream_t stream) {
  return answer(__func__, [&] {
    require(is_device_memory(to, bytes) == (kind != hipMemcpyDeviceToHost) &&
            is_device_memory(from, bytes) == (kind != hipMemcpyHostToDevice));
    enqueue(stream, [=, guard_to = guard_for(to), guard_from = guard_for(from)] {
      guard_to();
      guard_from();
      std::memcpy(to, from, bytes);
    });
  });
}

GPX_API hipError_t hipMemsetAsync(void* to, int value, std::size_t bytes, hipStream_t stream) {
  return answer(__func__, [&] {
    enqueue(stream, set_elements(to, static_cast<unsigned char>(value), bytes));
  });
}

// As in AMD's runtime, these two go past a capture.
GPX_API hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, std::size_t count,
                                     hipStream_t stream) {
  return answer(__func__,
                [&] { stream_of(stream)->pending.push_back(set_elements(to, value, count)); });
}

GPX_API hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, std::size_t count,
                                     hipStream_t stream) {
  return answer(__func__,
                [&] { stream_of(stream)->pending.push_back(set_elements(to, value, count)); });
}
