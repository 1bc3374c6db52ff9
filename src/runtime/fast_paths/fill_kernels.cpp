#include "src/runtime/fast_paths/fill_kernels.hpp"

#include <algorithm>
#include <array>

#include "kernels/cl/fill_buffer.hpp"
#include "kernels/cl/fill_image.hpp"
#include "kernels/hip/fill_buffer.hpp"
#include "kernels/hip/fill_image.hpp"
#include "src/base/text.hpp"
#include "src/runtime/fast_paths/policy.hpp"
#include "src/runtime/launch/grid.hpp"
#include "src/runtime/program/program_state.hpp"

namespace gpx::detail {
namespace {

using backend::Commands;
using backend::Extent;

constexpr const char* path_name = "gpx's fill kernel";
constexpr std::size_t piece = 16;
constexpr std::size_t group_size = 256;

struct Tiling {
  Extent local;
  /// The stores of one work-item, along the last axis. It must equal the kernel's own count.
  std::size_t stores_per_item;
};

constexpr Tiling buffer_tiling{{group_size, 1, 1}, 4};
/// NVIDIA's images lie in tiles: a group wider than 16 stores halves the rate.
constexpr Tiling pixel_tiling{{16, 16, 1}, 4};
/// Groups 64 bytes wide are the fastest for an image that fits in the cache.
constexpr Tiling wide_tiling{{4, 64, 1}, 2};

auto repeated(std::span<const std::byte> pattern) {
  std::array<std::byte, 128> bytes{};
  for (std::size_t at = 0; at < bytes.size(); at += pattern.size()) {
    std::ranges::copy(pattern, bytes.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return bytes;
}

backend::Argument by_value(const auto& value) {
  return backend::Argument::of_value(&value, sizeof(value));
}

/// `work` counts stores. A template, since divisions by variables would show in a small fill's
/// time.
template <Tiling Tiles>
void launch(QueueState& queue, const Kernel& kernel, const Range& work,
            std::span<const backend::Argument> arguments) {
  const auto [local, stores_per_item] = Tiles;
  const auto round_up = [](std::size_t count, std::size_t step) {
    return (count + step - 1) / step * step;
  };
  auto global = extent_of(work, 1);
  auto& last = global.at(work.dimensions() - 1);
  last = (last + stores_per_item - 1) / stores_per_item;
  const backend::Launch launch{&queue.use(kernel).kernel.object(),
                               work.dimensions(),
                               {round_up(global[0], local[0]), round_up(global[1], local[1]), 1},
                               local,
                               {0, 0, 0},
                               arguments};
  queue.issue([&](Commands& commands) { commands.launch(launch); });
}

}  // namespace

FillKernels::Which FillKernels::for_opencl_image(ChannelType type) {
  if (type <= ChannelType::float32) {
    return of_floats;
  }
  return type <= ChannelType::uint32 ? of_uints : of_ints;
}

void FillKernels::build(const QueueState& queue, Which which, Slot& slot) {
  const auto device = Access::wrap<Device>(queue.shared_device());
  const auto language = device.info().languages.front();
  const auto hip = which == of_buffer ? kernels::hip_fill_buffer : kernels::hip_fill_image;
  const auto opencl_c = which == of_buffer ? kernels::cl_fill_buffer : kernels::cl_fill_image;
  try {
    const auto built =
        device.build(Source::from_text(is_hip(queue) ? hip : opencl_c, language, "gpx's fill"))
            .kernel(std::string{names.at(which)});
    if (built.info().max_group_size >= group_size) {
      slot.kernel = built;
    } else {
      slot.refusal = "the device cannot run the fill kernel's work-groups of 256";
    }
  } catch (const Error& error) {
    // A fill needs no compiler, so a program that only loads bundles must not fail here.
    if (error.category() != ErrorCategory::build &&
        error.category() != ErrorCategory::unsupported) {
      throw;
    }
    slot.refusal = base::one_line(error.what());
  }
}

const FillKernels::Slot& FillKernels::slot_of(const QueueState& queue, Which which) {
  auto& slot = slots_.at(which);
  if (!slot.is_tried) {
    const std::scoped_lock lock{mutex_};
    if (!slot.is_tried) {
      build(queue, which, slot);
      slot.is_tried = true;
    }
  }
  return slot;
}

Refusal FillKernels::fill(QueueState& queue, const BufferState& buffer,
                          std::span<const std::byte> pattern) {
  // The kernel takes the whole allocation, since a slice may start anywhere.
  auto& whole = *buffer.allocation();
  const auto start = buffer.offset();
  const auto stop = start + buffer.size();
  const std::uint64_t first = (start + piece - 1) / piece;
  const std::uint64_t end = stop / piece;
  if (first >= end || !whole.object().is_aligned()) {
    return "the fill kernel needs aligned pieces of 16 bytes";
  }
  if (whole.access() == MemoryAccess::read_only || whole.has_mappings()) {
    return "no kernel may write to a buffer that is read-only or mapped";
  }
  const auto& slot = slot_of(queue, of_buffer);
  if (!slot.kernel) {
    return slot.refusal.c_str();
  }
  const auto bytes = repeated(pattern);
  launch<buffer_tiling>(queue, slot.kernel, end - first,
                        std::array{backend::Argument::of_buffer(&whole.object()), by_value(first),
                                   by_value(end), by_value(bytes)});
  for (const auto& edge : {std::pair{start, first * piece}, {end * piece, stop}}) {
    if (edge.first < edge.second) {
      queue.issue([&](Commands& commands) {
        commands.fill({&whole.object(), edge.first}, edge.second - edge.first, pattern);
      });
    }
  }
  queue.paths().note(path_name);
  return nullptr;
}

Refusal FillKernels::fill(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                          const Pixel& pixel) {
  if (image.native() == nullptr || image.shape().kind != ImageKind::image2d) {
    return "the fill kernel takes native 2D images, and whole rows of emulated ones";
  }
  if (image.native()->is_read_only()) {
    return "no kernel may write to a read-only image";
  }
  const auto& device = queue.device().info();
  const auto& format = image.shape().format;
  const auto left_bytes = region.origin[0] * pixel.size;
  const auto row_bytes = region.size[0] * pixel.size;
  const bool is_wide =
      is_hip(queue) && is_nvidia(device) && left_bytes % piece == 0 && row_bytes % piece == 0;
  const auto for_hip = is_wide ? of_wide_pieces : of_pixels;
  const auto& slot = slot_of(queue, is_hip(queue) ? for_hip : for_opencl_image(format.type));
  if (!slot.kernel) {
    return slot.refusal.c_str();
  }
  const auto left = is_wide ? left_bytes / piece : region.origin[0];
  const auto width = is_wide ? row_bytes / piece : region.size[0];
  const std::array box{static_cast<int>(left), static_cast<int>(region.origin[1]),
                       static_cast<int>(left + width),
                       static_cast<int>(region.origin[1] + region.size[1])};
  const auto launch_tiled = is_wide ? launch<wide_tiling> : launch<pixel_tiling>;
  launch_tiled(queue, slot.kernel, {width, region.size[1]},
               std::array{backend::Argument::of_image(image.native()), by_value(box),
                          is_hip(queue) ? by_value(pixel.bytes) : by_value(pixel.color)});
  queue.paths().note(path_name);
  return nullptr;
}

}  // namespace gpx::detail
