#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <gpx/native/raw.hpp>
#include <gpx/queue_options.hpp>

#include "src/hal/buffer.hpp"
#include "src/hal/counters.hpp"
#include "src/hal/image.hpp"
#include "src/hal/interface.hpp"
#include "src/hal/program.hpp"
#include "src/hal/queue.hpp"

namespace gpx::backend {

/// Checks and wraps runtime objects that the user created. Each reference parameter is set to what
/// the runtime knows of the object.
class Interop : public Interface {
 public:
  [[nodiscard]] virtual detail::RawDevice raw_device() = 0;
  [[nodiscard]] virtual std::unique_ptr<Queue> adopt_queue(void* raw, QueueOptions& options) = 0;
  [[nodiscard]] virtual std::unique_ptr<Buffer> adopt_buffer(void* raw, BufferRequest& request) = 0;
  [[nodiscard]] virtual std::unique_ptr<Image> adopt_image(void* /*raw*/, ImageShape& /*shape*/) {
    throw Unsupported{"this backend adopts no images"};
  }
  [[nodiscard]] virtual std::unique_ptr<Program> adopt_program(void* /*raw*/) {
    throw Unsupported{"this backend adopts no programs"};
  }
  [[nodiscard]] virtual std::unique_ptr<Event> adopt_event(void* raw, bool& has_times) = 0;
};

/// Outlives everything that it creates. The core destroys an object only after its work has ended.
class Device : public Interface {
 public:
  /// `options` has only hints that the device lists. Any that the runtime refuses are taken out.
  [[nodiscard]] virtual std::unique_ptr<Queue> create_queue(QueueOptions& options) = 0;
  [[nodiscard]] virtual std::unique_ptr<Buffer> create_buffer(const BufferRequest& request) = 0;
  [[nodiscard]] virtual std::unique_ptr<HostBuffer> create_host_buffer(std::size_t bytes) = 0;

  /// The next four are called only if the device has image hardware.
  [[nodiscard]] virtual bool has_image_format(ImageKind kind, const ImageFormat& format) = 0;
  [[nodiscard]] virtual Extent max_image_size(ImageKind kind) = 0;
  [[nodiscard]] virtual std::unique_ptr<Image> create_image(const ImageShape& shape) = 0;
  /// An `image1d_buffer`, which only kernels use: the core copies and fills the buffer itself.
  [[nodiscard]] virtual std::unique_ptr<Image> create_image_over(Buffer& buffer,
                                                                 const ImageShape& shape) = 0;
  [[nodiscard]] virtual ImageCopyLimits image_copy_limits() const = 0;

  /// The target that a CodeObject must be compiled for to load on this device.
  [[nodiscard]] virtual std::string target() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Program> build(const BuildRequest& request) = 0;
  [[nodiscard]] virtual std::unique_ptr<Program> load(const CodeObject& object) = 0;
  [[nodiscard]] virtual std::unique_ptr<Unit> compile(const BuildRequest& request) = 0;
  /// `units` is not empty.
  [[nodiscard]] virtual std::unique_ptr<Program> link(const std::vector<Unit*>& units,
                                                      const std::vector<std::string>& options) = 0;
  /// Called only for what a KernelDescription offers.
  [[nodiscard]] virtual std::unique_ptr<Program> specialize(const CodeObject& /*object*/,
                                                            const Specialization& /*wanted*/) {
    throw Unsupported{"this backend specializes no programs"};
  }

  /// Throws Unsupported, with the reason, if the device has no counters.
  [[nodiscard]] virtual std::unique_ptr<Counters> open_counters() = 0;

  [[nodiscard]] virtual Interop& interop() = 0;
};

}  // namespace gpx::backend
