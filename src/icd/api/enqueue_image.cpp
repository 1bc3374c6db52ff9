#include <cstring>

#include "src/icd/api/enqueue.hpp"
#include "src/icd/api/memory.hpp"
#include "src/icd/objects/image.hpp"

namespace gpx::icd {
namespace {

template <class Host>
void enqueue_image_transfer(cl_command_queue queue, cl_mem handle, cl_bool blocks,
                            const std::size_t* origin, const std::size_t* region,
                            std::size_t row_pitch, std::size_t slice_pitch, Host* host,
                            cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  constexpr auto direction = direction_of<Host>;
  Enqueue call{queue, wait_count, wait_list, event};
  auto& image = call.use<Image>(handle, direction == Direction::to_device);
  const auto box = image.checked_box(origin, region);
  require(host != nullptr, CL_INVALID_VALUE, "the host pointer is null");
  require(slice_pitch == 0 || image.shape().has_slices(), CL_INVALID_VALUE,
          "a slice pitch is given for an image with no slices");
  const auto pitches =
      image.shape().host_pitches(box.size, row_pitch, slice_pitch, CL_INVALID_VALUE);
  check_host_access(image, direction);
  call.submit(direction == Direction::to_device ? CL_COMMAND_WRITE_IMAGE : CL_COMMAND_READ_IMAGE,
              image.transfer(call.place(), direction, box, bytes_at(host), pitches), blocks);
}

bool overlap(const Box& one, const Box& other) {
  for (std::size_t axis = 0; axis < one.size.size(); ++axis) {
    const auto [low, high] = std::minmax(one.origin.at(axis), other.origin.at(axis));
    if (high - low >= one.size.at(axis)) {
      return false;
    }
  }
  return true;
}

void enqueue_image_copy(cl_command_queue queue, cl_mem from, cl_mem to,
                        const std::size_t* from_origin, const std::size_t* to_origin,
                        const std::size_t* region, cl_uint wait_count, const cl_event* wait_list,
                        cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& source = call.use<Image>(from, /*writes=*/false);
  auto& target = call.use<Image>(to, /*writes=*/true);
  require(source.shape().format == target.shape().format, CL_IMAGE_FORMAT_MISMATCH,
          "the images have different formats");
  const auto here = source.checked_box(from_origin, region);
  const auto there = target.checked_box(to_origin, region);
  require(from != to || !overlap(here, there), CL_MEM_COPY_OVERLAP, "the copy overlaps itself");
  call.submit(CL_COMMAND_COPY_IMAGE, [=, first = source.on(call.place()),
                                      second = target.on(call.place())](const gpx::Queue& runtime) {
    runtime.copy(first, second, region_of(here), range_of(there.origin));
  });
}

/// The part of `buffer` that holds the box's pixels, with no gaps.
gpx::Buffer part_for(const Image& image, const Box& box, Buffer& buffer, std::size_t offset,
                     Place place) {
  require(image.description().parent.get() != &buffer, CL_INVALID_MEM_OBJECT,
          "the image lies in the buffer");
  const auto [row, rows, slices] = image.shape().bytes_of(box.size);
  check_range(buffer, offset, row * rows * slices);
  return buffer.on(place).slice(offset, row * rows * slices);
}

void enqueue_image_to_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                             const std::size_t* origin, const std::size_t* region,
                             std::size_t offset, cl_uint wait_count, const cl_event* wait_list,
                             cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& image = call.use<Image>(from, /*writes=*/false);
  auto& buffer = call.use<Buffer>(to, /*writes=*/true);
  const auto box = image.checked_box(origin, region);
  const auto part = part_for(image, box, buffer, offset, call.place());
  call.submit(CL_COMMAND_COPY_IMAGE_TO_BUFFER,
              [=, pixels = image.on(call.place())](const gpx::Queue& runtime) {
                runtime.copy(pixels, part, region_of(box));
              });
}

void enqueue_buffer_to_image(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t offset,
                             const std::size_t* origin, const std::size_t* region,
                             cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& buffer = call.use<Buffer>(from, /*writes=*/false);
  auto& image = call.use<Image>(to, /*writes=*/true);
  const auto box = image.checked_box(origin, region);
  const auto part = part_for(image, box, buffer, offset, call.place());
  call.submit(CL_COMMAND_COPY_BUFFER_TO_IMAGE,
              [=, pixels = image.on(call.place())](const gpx::Queue& runtime) {
                runtime.copy(part, pixels, region_of(box));
              });
}

template <class Color>
Work image_fill_work(const gpx::Image& image, const Box& box, const void* given) {
  Color color{};
  std::memcpy(static_cast<void*>(&color), given, sizeof(color));
  return [=](const gpx::Queue& runtime) { runtime.fill(image, color, region_of(box)); };
}

void enqueue_image_fill(cl_command_queue queue, cl_mem handle, const void* color,
                        const std::size_t* origin, const std::size_t* region, cl_uint wait_count,
                        const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& image = call.use<Image>(handle, /*writes=*/true);
  require(color != nullptr, CL_INVALID_VALUE, "the colour is null");
  const auto box = image.checked_box(origin, region);
  const auto type = image.shape().format.type;
  auto* work_for = &image_fill_work<float4>;
  if (type >= ChannelType::uint8) {
    work_for = type >= ChannelType::int8 ? &image_fill_work<int4> : &image_fill_work<uint4>;
  }
  call.submit(CL_COMMAND_FILL_IMAGE, work_for(image.on(call.place()), box, color));
}

}  // namespace

void serve_image_commands(cl_icd_dispatch& table) {
  GPX_SERVE(clEnqueueReadImage, enqueue_image_transfer<void>);
  GPX_SERVE(clEnqueueWriteImage, enqueue_image_transfer<const void>);
  GPX_SERVE(clEnqueueCopyImage, enqueue_image_copy);
  GPX_SERVE(clEnqueueCopyImageToBuffer, enqueue_image_to_buffer);
  GPX_SERVE(clEnqueueCopyBufferToImage, enqueue_buffer_to_image);
  GPX_SERVE(clEnqueueFillImage, enqueue_image_fill);
}

}  // namespace gpx::icd
