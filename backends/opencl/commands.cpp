#include "backends/opencl/commands.hpp"

#include <algorithm>

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/image.hpp"
#include "backends/opencl/kernel.hpp"
#include "backends/opencl/quirks.hpp"
#include "src/hal/rows.hpp"

namespace gpx::opencl {
namespace {

constexpr cl_bool no_blocking = CL_FALSE;
/// NVIDIA's fill counts patterns from the buffer's start in an `int`, and past that hangs or
/// faults.
constexpr std::size_t safe_fill_patterns = std::size_t{1} << 30;

/// An offset as bytes, rows and slices, in which form every runtime checks a rectangle rightly.
backend::Extent origin_of(const backend::CopyOperand& operand) {
  const auto offset = operand.address.offset;
  return {offset % operand.row_pitch, offset % operand.slice_pitch / operand.row_pitch,
          offset / operand.slice_pitch};
}

/// The bytes that a box spans, with the gaps after the last row and the last slice.
std::size_t padded_bytes(const backend::CopyOperand& operand, const backend::Extent& size) {
  return size[2] == 1 ? operand.row_pitch * size[1] : operand.slice_pitch * size[2];
}

/// NVIDIA's driver refuses a rectangle whose last gap would reach past the buffer.
bool has_room_for_padding(const backend::CopyOperand& operand, const backend::Extent& size) {
  return operand.host != nullptr ||
         operand.address.offset + padded_bytes(operand, size) <=
             query<std::size_t>("clGetMemObjectInfo", clGetMemObjectInfo,
                                handle_of(operand.address), cl_mem_info{CL_MEM_SIZE});
}

bool is_1d_array(const backend::CopyOperand& operand) {
  return operand.image != nullptr &&
         static_cast<Image*>(operand.image)->kind() == ImageKind::image1d_array;
}

}  // namespace

void EventSpan::extend(cl_event event) {
  for (auto* span = this; span != nullptr; span = span->outer) {
    if (!span->first) {
      span->first = retain("clRetainEvent", clRetainEvent, event);
    }
    span->last = retain("clRetainEvent", clRetainEvent, event);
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
          launch.runtime_chooses_local ? nullptr : launch.local.data());
}

void Commands::write(backend::BufferAddress to, std::span<const std::byte> from) {
  enqueue("clEnqueueWriteBuffer", clEnqueueWriteBuffer, handle_of(to), no_blocking, to.offset,
          from.size(), from.data());
}

void Commands::read(backend::BufferAddress from, std::span<std::byte> to) {
  enqueue("clEnqueueReadBuffer", clEnqueueReadBuffer, handle_of(from), no_blocking, from.offset,
          to.size(), to.data());
}

void Commands::copy(backend::BufferAddress from, backend::BufferAddress to, std::size_t bytes) {
  enqueue("clEnqueueCopyBuffer", clEnqueueCopyBuffer, handle_of(from), handle_of(to), from.offset,
          to.offset, bytes);
}

void Commands::fill(backend::BufferAddress to, std::size_t bytes,
                    std::span<const std::byte> pattern) {
  const auto fill_part = [&](cl_mem memory, std::size_t offset, std::size_t size) {
    enqueue("clEnqueueFillBuffer", clEnqueueFillBuffer, memory, pattern.data(), pattern.size(),
            offset, size);
  };
  const auto end = to.offset + bytes;
  const auto reach = safe_fill_patterns * pattern.size();
  if (end <= reach || !is_nvidias_driver(context_->info())) {
    fill_part(handle_of(to), to.offset, bytes);
    return;
  }
  for (auto base = to.offset / reach * reach; base < end; base += reach) {
    const auto size = std::min(reach, end - base);
    const auto skipped = std::max(to.offset, base) - base;
    fill_part(create_sub_buffer(handle_of(to), base, size).get(), skipped, size - skipped);
  }
}

void Commands::copy_box(const backend::BoxCopy& box) {
  const auto& [from, to, size, element_bytes] = box;
  if (from.image != nullptr || to.image != nullptr) {
    if ((is_1d_array(from) || is_1d_array(to)) &&
        (from.address.buffer != nullptr || to.address.buffer != nullptr) &&
        is_nvidias_driver(context_->info())) {
      copy_through_first_layer(box);
    } else {
      copy_pixels(box);
    }
    return;
  }
  if (size[1] == 1 && size[2] == 1) {
    backend::copy_contiguous(*this, from, to, size[0]);
  } else if (has_room_for_padding(from, size) && has_room_for_padding(to, size)) {
    copy_rect(box);
  } else {
    copy_in_two(box);
  }
}

void Commands::copy_in_two(backend::BoxCopy box) {
  const std::size_t axis = box.size[2] > 1 ? 2 : 1;
  const auto leading = box.size.at(axis) - 1;
  box.size.at(axis) = leading;
  copy_box(box);
  box.size.at(axis) = 1;
  for (auto* operand : {&box.from, &box.to}) {
    const auto skipped = leading * (axis == 2 ? operand->slice_pitch : operand->row_pitch);
    if (operand->host != nullptr) {
      operand->host += skipped;
    } else {
      operand->address.offset += skipped;
    }
  }
  copy_box(box);
}

void Commands::copy_rect(backend::BoxCopy box) {
  auto& [from, to, size, element_bytes] = box;
  from.slice_pitch = padded_bytes(from, size) / size[2];
  to.slice_pitch = padded_bytes(to, size) / size[2];
  const auto from_origin = origin_of(from);
  const auto to_origin = origin_of(to);
  if (from.host != nullptr) {
    enqueue("clEnqueueWriteBufferRect", clEnqueueWriteBufferRect, handle_of(to.address),
            no_blocking, to_origin.data(), from_origin.data(), size.data(), to.row_pitch,
            to.slice_pitch, from.row_pitch, from.slice_pitch, from.host);
  } else if (to.host != nullptr) {
    enqueue("clEnqueueReadBufferRect", clEnqueueReadBufferRect, handle_of(from.address),
            no_blocking, from_origin.data(), to_origin.data(), size.data(), from.row_pitch,
            from.slice_pitch, to.row_pitch, to.slice_pitch, to.host);
  } else {
    enqueue("clEnqueueCopyBufferRect", clEnqueueCopyBufferRect, handle_of(from.address),
            handle_of(to.address), from_origin.data(), to_origin.data(), size.data(),
            from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch);
  }
}

void Commands::copy_through_first_layer(const backend::BoxCopy& box) {
  auto shape = shape_of(handle_of(*(box.from.image != nullptr ? box.from.image : box.to.image)));
  shape.size = {box.size[0], 1, 1};
  // OpenCL keeps the image until the commands that use it have ended.
  Image between{*context_, shape};
  backend::for_each_row(box, [&](const backend::BoxCopy& layer) {
    copy_pixels({layer.from, {.image = &between}, layer.size, layer.element_bytes});
    copy_pixels({{.image = &between}, layer.to, layer.size, layer.element_bytes});
  });
}

void Commands::copy_pixels(const backend::BoxCopy& box) {
  const auto& [from, to, size, element_bytes] = box;
  // OpenCL requires a slice pitch of 0 for a 2D image, and takes a 1D array's layers for slices.
  auto slice_pitch = size[2] == 1 ? 0 : std::max(from.slice_pitch, to.slice_pitch);
  if (is_1d_array(from) || is_1d_array(to)) {
    slice_pitch = std::max(from.row_pitch, to.row_pitch);
  }
  if (from.host != nullptr) {
    enqueue("clEnqueueWriteImage", clEnqueueWriteImage, handle_of(*to.image), no_blocking,
            to.origin.data(), size.data(), from.row_pitch, slice_pitch, from.host);
  } else if (to.host != nullptr) {
    enqueue("clEnqueueReadImage", clEnqueueReadImage, handle_of(*from.image), no_blocking,
            from.origin.data(), size.data(), to.row_pitch, slice_pitch, to.host);
  } else if (from.image == nullptr) {
    enqueue("clEnqueueCopyBufferToImage", clEnqueueCopyBufferToImage, handle_of(from.address),
            handle_of(*to.image), from.address.offset, to.origin.data(), size.data());
  } else if (to.image == nullptr) {
    enqueue("clEnqueueCopyImageToBuffer", clEnqueueCopyImageToBuffer, handle_of(*from.image),
            handle_of(to.address), from.origin.data(), size.data(), to.address.offset);
  } else {
    enqueue("clEnqueueCopyImage", clEnqueueCopyImage, handle_of(*from.image), handle_of(*to.image),
            from.origin.data(), to.origin.data(), size.data());
  }
}

void Commands::fill_image(backend::Image& image, const backend::Extent& origin,
                          const backend::Extent& size, const backend::Color& color) {
  enqueue("clEnqueueFillImage", clEnqueueFillImage, handle_of(image), color.data(), origin.data(),
          size.data());
}

void Commands::unmap(backend::BufferAddress address, std::byte* mapped) {
  enqueue("clEnqueueUnmapMemObject", clEnqueueUnmapMemObject, handle_of(address), mapped);
}

}  // namespace gpx::opencl
