#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <string>

#include <gpx/kernel.hpp>

#include "src/image_state.hpp"
#include "src/pixel.hpp"

namespace gpx::detail {

class QueueState;

/// Fills by kernels, which are built on first use. Each call returns false, with nothing queued, if
/// the kernel cannot do that fill or there is no compiler.
class FillKernels {
 public:
  bool fill(QueueState& queue, const BufferState& buffer, std::span<const std::byte> pattern);
  bool fill(QueueState& queue, const ImageState& image, const Window& window, const Pixel& pixel);

 private:
  /// Empty if it does not build.
  Kernel kernel(const QueueState& queue, std::string_view opencl_c, std::string_view hip,
                const std::string& name);

  std::mutex mutex_;
  std::map<std::string, Kernel> kernels_;
};

}  // namespace gpx::detail
