#include "src/fast_paths/fill_kernels.hpp"

#include <algorithm>
#include <array>

#include "kernels/cl/fill_buffer.hpp"
#include "kernels/cl/fill_image.hpp"
#include "kernels/hip/fill_buffer.hpp"
#include "kernels/hip/fill_image.hpp"
#include "src/fast_paths/policy.hpp"
#include "src/program_state.hpp"

namespace gpx::detail {
namespace {

using backend::Commands;
using backend::Extent;

constexpr std::size_t piece = 16;
/// STORES_PER_ITEM and ROWS in the kernels.
constexpr std::size_t stores_per_item = 4;
constexpr std::size_t group_size = 256;

template <std::size_t Size>
std::array<std::byte, Size> repeated(std::span<const std::byte> pattern) {
  std::array<std::byte, Size> bytes{};
  for (std::size_t at = 0; at < Size; at += pattern.size()) {
    std::ranges::copy(pattern, bytes.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return bytes;
}

backend::Argument by_value(const auto& value) {
  return {ParameterKind::value, sizeof(value), &value, nullptr};
}

/// `work` counts stores; a work-item makes several, along the last axis.
void launch(QueueState& queue, const Kernel& kernel, const Range& work, const Extent& local,
            std::span<const backend::Argument> arguments) {
  backend::Launch launch{.kernel = &queue.use(kernel).kernel.object(),
                         .dimensions = work.dimensions(),
                         .global = local,
                         .local = local,
                         .arguments = arguments};
  for (std::size_t axis = 0; axis < work.dimensions(); ++axis) {
    const auto per_group = local.at(axis) * (axis + 1 == work.dimensions() ? stores_per_item : 1);
    launch.global.at(axis) *= (work[axis] + per_group - 1) / per_group;
  }
  queue.issue([&](Commands& commands) { commands.launch(launch); });
}

const char* opencl_kernel_for(ChannelType type) {
  if (type <= ChannelType::float32) {
    return "fill_float";
  }
  return type <= ChannelType::uint32 ? "fill_uint" : "fill_int";
}

}  // namespace

Kernel FillKernels::kernel(const QueueState& queue, std::string_view opencl_c, std::string_view hip,
                           const std::string& name) {
  const std::scoped_lock lock{mutex_};
  if (const auto found = kernels_.find(name); found != kernels_.end()) {
    return found->second;
  }
  const auto device = Access::wrap<Device>(queue.shared_device());
  const auto language = device.info().languages.front();
  Kernel built;
  try {
    built = device
                .build(Source::from_text(language == Language::hip ? hip : opencl_c, language,
                                         "gpx's fill"))
                .kernel(name);
  } catch (const Error& error) {
    // A fill needs no compiler, so a program that only loads bundles must not fail here.
    if (error.category() != ErrorCategory::build &&
        error.category() != ErrorCategory::unsupported) {
      throw;
    }
  }
  return kernels_[name] = built && built.info().max_group_size >= group_size ? built : Kernel{};
}

bool FillKernels::fill(QueueState& queue, const BufferState& buffer,
                       std::span<const std::byte> pattern) {
  // The kernel takes the whole allocation, since a slice may start anywhere.
  auto& whole = *buffer.allocation();
  const auto start = buffer.offset();
  const auto stop = start + buffer.size();
  const std::uint64_t first = (start + piece - 1) / piece;
  const std::uint64_t end = stop / piece;
  if (first >= end || whole.access() == MemoryAccess::read_only || whole.has_mappings() ||
      !whole.object().is_aligned()) {
    return false;
  }
  const auto function =
      kernel(queue, kernels::cl_fill_buffer, kernels::hip_fill_buffer, "fill_buffer");
  if (!function) {
    return false;
  }
  const auto bytes = repeated<128>(pattern);
  launch(queue, function, end - first, {group_size, 1, 1},
         std::array{backend::Argument{ParameterKind::buffer, 0, nullptr, &whole.object()},
                    by_value(first), by_value(end), by_value(bytes)});
  for (const auto& edge : {std::pair{start, first * piece}, {end * piece, stop}}) {
    if (edge.first < edge.second) {
      queue.issue([&](Commands& commands) {
        commands.fill({&whole.object(), edge.first}, edge.second - edge.first, pattern);
      });
    }
  }
  return true;
}

bool FillKernels::fill(QueueState& queue, const ImageState& image, const Window& window,
                       const Pixel& pixel) {
  if (image.native() == nullptr || image.shape().dimensions != 2) {
    return false;
  }
  const auto& device = queue.device().info();
  const auto& format = image.shape().format;
  const bool is_hip = device.languages.front() == Language::hip;
  const auto per_piece = piece / format.pixel_bytes();
  const bool is_wide = is_hip && is_nvidia(device) && window.origin[0] % per_piece == 0 &&
                       window.size[0] % per_piece == 0;
  const auto* hip_name = is_wide ? "fill_wide" : "fill_pixels";
  const auto function = kernel(queue, kernels::cl_fill_image, kernels::hip_fill_image,
                               is_hip ? hip_name : opencl_kernel_for(format.type));
  if (!function) {
    return false;
  }
  const auto left = window.origin[0] / (is_wide ? per_piece : 1);
  const auto width = window.size[0] / (is_wide ? per_piece : 1);
  const std::array box{static_cast<int>(left), static_cast<int>(window.origin[1]),
                       static_cast<int>(left + width),
                       static_cast<int>(window.origin[1] + window.size[1])};
  const auto bytes = repeated<piece>(std::span{pixel.bytes}.first(format.pixel_bytes()));
  // NVIDIA's images lie in tiles: a group wider than 16 stores halves the rate.
  launch(queue, function, {width, window.size[1]}, {16, 16, 1},
         std::array{backend::Argument{ParameterKind::image, 0, nullptr, image.native()},
                    by_value(box), is_hip ? by_value(bytes) : by_value(pixel.color)});
  return true;
}

}  // namespace gpx::detail
