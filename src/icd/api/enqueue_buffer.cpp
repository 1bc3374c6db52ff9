#include <bit>
#include <cstring>

#include "src/icd/api/enqueue.hpp"
#include "src/icd/api/memory.hpp"
#include "src/icd/api/rectangle.hpp"

namespace gpx::icd {
namespace {

template <class Host>
void enqueue_transfer(cl_command_queue queue, cl_mem handle, cl_bool blocks, std::size_t offset,
                      std::size_t bytes, Host* host, cl_uint wait_count, const cl_event* wait_list,
                      cl_event* event) {
  constexpr auto direction = direction_of<Host>;
  Enqueue call{queue, wait_count, wait_list, event};
  auto& buffer = call.use<Buffer>(handle, direction == Direction::to_device);
  check_range(buffer, offset, bytes);
  require(host != nullptr, CL_INVALID_VALUE, "the host pointer is null");
  check_host_access(buffer, direction);
  call.submit(direction == Direction::to_device ? CL_COMMAND_WRITE_BUFFER : CL_COMMAND_READ_BUFFER,
              buffer.transfer(call.place(), direction, offset, {bytes_at(host), bytes}), blocks);
}

template <class Host>
void enqueue_rectangle(cl_command_queue queue, cl_mem handle, cl_bool blocks,
                       const std::size_t* buffer_origin, const std::size_t* host_origin,
                       const std::size_t* region, std::size_t buffer_row_pitch,
                       std::size_t buffer_slice_pitch, std::size_t host_row_pitch,
                       std::size_t host_slice_pitch, Host* host, cl_uint wait_count,
                       const cl_event* wait_list, cl_event* event) {
  constexpr auto direction = direction_of<Host>;
  Enqueue call{queue, wait_count, wait_list, event};
  auto& buffer = call.use<Buffer>(handle, direction == Direction::to_device);
  const Rectangle inside{buffer_origin, region, buffer_row_pitch, buffer_slice_pitch};
  const Rectangle outside{host_origin, region, host_row_pitch, host_slice_pitch};
  check_range(buffer, inside.start, inside.bytes());
  require(host != nullptr, CL_INVALID_VALUE, "the host pointer is null");
  check_host_access(buffer, direction);

  const auto part = buffer.on(call.place()).slice(inside.start);
  const std::span memory{bytes_at(host) + outside.start, outside.bytes()};
  if constexpr (direction == Direction::to_device) {
    const Rect rect{range_of(inside.size), outside.layout(), inside.layout()};
    call.submit(
        CL_COMMAND_WRITE_BUFFER_RECT,
        [=](const gpx::Queue& runtime) { runtime.write_async(part, memory, rect); }, blocks);
  } else {
    const Rect rect{range_of(inside.size), inside.layout(), outside.layout()};
    call.submit(
        CL_COMMAND_READ_BUFFER_RECT,
        [=](const gpx::Queue& runtime) { runtime.read_async(part, memory, rect); }, blocks);
  }
}

/// Checks a copy. Returns whether both sides lie in one allocation.
bool check_copy(Buffer& source, Rectangle from, Buffer& target, Rectangle to) {
  check_range(source, from.start, from.bytes());
  check_range(target, to.start, to.bytes());
  if (&source.whole() != &target.whole()) {
    return false;
  }
  from.start += source.description().offset;
  to.start += target.description().offset;
  require(!from.overlaps(to), CL_MEM_COPY_OVERLAP, "the copy overlaps itself");
  return true;
}

Rectangle one_row(std::size_t offset, std::size_t bytes) {
  return {Extent{offset, 0, 0}.data(), Extent{bytes, 1, 1}.data(), 0, 0};
}

void enqueue_copy(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t from_offset,
                  std::size_t to_offset, std::size_t bytes, cl_uint wait_count,
                  const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& source = call.use<Buffer>(from, /*writes=*/false);
  auto& target = call.use<Buffer>(to, /*writes=*/true);
  if (bytes != 0) {
    check_copy(source, one_row(from_offset, bytes), target, one_row(to_offset, bytes));
  }
  call.submit(CL_COMMAND_COPY_BUFFER,
              [first = source.on(call.place()).slice(from_offset, bytes),
               second = target.on(call.place()).slice(to_offset)](const gpx::Queue& runtime) {
                runtime.copy(first, second);
              });
}

void enqueue_rectangle_copy(cl_command_queue queue, cl_mem from, cl_mem to,
                            const std::size_t* from_origin, const std::size_t* to_origin,
                            const std::size_t* region, std::size_t from_row_pitch,
                            std::size_t from_slice_pitch, std::size_t to_row_pitch,
                            std::size_t to_slice_pitch, cl_uint wait_count,
                            const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& source = call.use<Buffer>(from, /*writes=*/false);
  auto& target = call.use<Buffer>(to, /*writes=*/true);
  const Rectangle here{from_origin, region, from_row_pitch, from_slice_pitch};
  const Rectangle there{to_origin, region, to_row_pitch, to_slice_pitch};
  const bool has_same_pitches = here.pitches == there.pitches;
  require(from != to || has_same_pitches, CL_INVALID_VALUE,
          "a copy within one buffer has different pitches");
  // The library sees two sub-buffers of one buffer as that buffer, so it needs a step between.
  const bool needs_scratch = check_copy(source, here, target, there) && !has_same_pitches;

  const auto size = range_of(here.size);
  const auto first = source.on(call.place()).slice(here.start);
  const auto second = target.on(call.place()).slice(there.start);
  const auto& device = call.queue().context().opened(call.place());
  const auto scratch =
      needs_scratch ? device.create_buffer(size[0] * size[1] * size[2]) : gpx::Buffer{};
  call.submit(CL_COMMAND_COPY_BUFFER_RECT, [=](const gpx::Queue& runtime) {
    if (scratch) {
      runtime.copy(first, scratch, {.size = size, .from = here.layout()});
      runtime.copy(scratch, second, {.size = size, .to = there.layout()});
    } else {
      runtime.copy(first, second, {size, here.layout(), there.layout()});
    }
  });
}

/// The library takes a pattern's size from its type.
template <std::size_t Size = 1>
Work fill_work(const gpx::Buffer& part, const void* pattern, std::size_t size) {
  if constexpr (Size < sizeof(cl_long16)) {
    if (size != Size) {
      return fill_work<Size * 2>(part, pattern, size);
    }
  }
  std::array<std::byte, Size> value{};
  std::memcpy(value.data(), pattern, Size);
  return [=](const gpx::Queue& runtime) { runtime.fill(part, value); };
}

void enqueue_fill(cl_command_queue queue, cl_mem handle, const void* pattern,
                  std::size_t pattern_bytes, std::size_t offset, std::size_t bytes,
                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& buffer = call.use<Buffer>(handle, /*writes=*/true);
  require(pattern != nullptr && std::has_single_bit(pattern_bytes) &&
              pattern_bytes <= sizeof(cl_long16) && (offset | bytes) % pattern_bytes == 0,
          CL_INVALID_VALUE, "the pattern is null or of a wrong size, or the range splits one");
  call.submit(CL_COMMAND_FILL_BUFFER,
              fill_work(buffer.on(call.place()).slice(offset, bytes), pattern, pattern_bytes));
}

}  // namespace

void serve_buffer_commands(cl_icd_dispatch& table) {
  GPX_SERVE(clEnqueueReadBuffer, enqueue_transfer<void>);
  GPX_SERVE(clEnqueueWriteBuffer, enqueue_transfer<const void>);
  GPX_SERVE(clEnqueueReadBufferRect, enqueue_rectangle<void>);
  GPX_SERVE(clEnqueueWriteBufferRect, enqueue_rectangle<const void>);
  GPX_SERVE(clEnqueueCopyBuffer, enqueue_copy);
  GPX_SERVE(clEnqueueCopyBufferRect, enqueue_rectangle_copy);
  GPX_SERVE(clEnqueueFillBuffer, enqueue_fill);
}

}  // namespace gpx::icd
