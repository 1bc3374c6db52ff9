#include "backends/opencl/commands.hpp"

#include <algorithm>

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/kernel.hpp"
#include "backends/opencl/quirks.hpp"

namespace gpx::opencl {
namespace {

constexpr cl_bool no_blocking = CL_FALSE;
/// NVIDIA's fill counts patterns from the buffer's start in an `int`, and past that hangs or
/// faults.
constexpr std::size_t safe_fill_patterns = std::size_t{1} << 30;

Owned<cl_event> retained(cl_event event) {
  check(clRetainEvent(event), "clRetainEvent");
  return Owned<cl_event>{event};
}

}  // namespace

void EventSpan::extend(cl_event event) {
  for (auto* span = this; span != nullptr; span = span->outer) {
    if (!span->first) {
      span->first = retained(event);
    }
    span->last = retained(event);
  }
}

template <class Function, class... Arguments>
void Commands::enqueue(const char* name, Function function, Arguments... arguments) {
  cl_event event = nullptr;
  check(function(queue_, arguments..., 0, nullptr, span_ != nullptr ? &event : nullptr), name);
  if (span_ != nullptr) {
    span_->extend(Owned<cl_event>{event}.get());
  }
}

void Commands::marker() {
  enqueue("clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList);
}

void Commands::launch(const backend::Launch& launch) {
  auto& kernel = static_cast<Kernel&>(*launch.kernel);
  const auto lock = kernel.bind(launch.arguments);
  enqueue("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel, kernel.handle(),
          static_cast<cl_uint>(launch.dimensions),
          launch.offset == backend::Extent{} ? nullptr : launch.offset.data(), launch.global.data(),
          launch.local.data());
}

void Commands::write(backend::Address to, std::span<const std::byte> from) {
  enqueue("clEnqueueWriteBuffer", clEnqueueWriteBuffer, handle_of(to), no_blocking, to.offset,
          from.size(), from.data());
}

void Commands::read(backend::Address from, std::span<std::byte> to) {
  enqueue("clEnqueueReadBuffer", clEnqueueReadBuffer, handle_of(from), no_blocking, from.offset,
          to.size(), to.data());
}

void Commands::copy(backend::Address from, backend::Address to, std::size_t bytes) {
  enqueue("clEnqueueCopyBuffer", clEnqueueCopyBuffer, handle_of(from), handle_of(to), from.offset,
          to.offset, bytes);
}

void Commands::fill(backend::Address to, std::size_t bytes, std::span<const std::byte> pattern) {
  const auto fill_part = [&](cl_mem memory, std::size_t offset, std::size_t size) {
    enqueue("clEnqueueFillBuffer", clEnqueueFillBuffer, memory, pattern.data(), pattern.size(),
            offset, size);
  };
  const auto end = to.offset + bytes;
  const auto reach = safe_fill_patterns * pattern.size();
  if (end <= reach || !is_nvidias_driver(context_->info)) {
    fill_part(handle_of(to), to.offset, bytes);
    return;
  }
  for (auto base = to.offset / reach * reach; base < end; base += reach) {
    const auto size = std::min(reach, end - base);
    const auto skipped = std::max(to.offset, base) - base;
    fill_part(create_sub_buffer(handle_of(to), base, size).get(), skipped, size - skipped);
  }
}

}  // namespace gpx::opencl
