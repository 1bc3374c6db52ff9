#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include <gpx/kernel.hpp>

#include "src/runtime/fast_paths/path_log.hpp"
#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/memory/pixel.hpp"

namespace gpx::detail {

class QueueState;

/// Fills buffers and images with gpx's own kernels, which are built on first use. A refused call
/// has queued nothing.
class FillKernels {
 public:
  [[nodiscard]] Refusal fill(QueueState& queue, const BufferState& buffer,
                             std::span<const std::byte> pattern);
  [[nodiscard]] Refusal fill(QueueState& queue, const ImageState& image,
                             const CheckedRegion& region, const Pixel& pixel);

 private:
  static constexpr auto names = std::to_array<std::string_view>(
      {"fill_buffer", "fill_float", "fill_uint", "fill_int", "fill_pixels", "fill_wide"});
  /// In the order of `names`.
  enum Which : std::size_t { of_buffer, of_floats, of_uints, of_ints, of_pixels, of_wide_pieces };

  struct Slot {
    std::atomic<bool> is_tried{false};
    Kernel kernel;
    std::string refusal;  ///< Why `kernel` is empty.
  };

  static Which for_opencl_image(ChannelType type);
  static void build(const QueueState& queue, Which which, Slot& slot);
  const Slot& slot_of(const QueueState& queue, Which which);

  std::mutex mutex_;
  std::array<Slot, names.size()> slots_;
};

}  // namespace gpx::detail
