#pragma once

#include "backends/opencl/context.hpp"
#include "src/hal/queue.hpp"

namespace gpx::opencl {

/// The events of a batch's first and last command.
struct EventSpan {
  Owned<cl_event> first;
  Owned<cl_event> last;
  EventSpan* outer = nullptr;

  /// Extends this span, and those that it lies in, to `event`.
  void extend(cl_event event);
};

class Commands final : public backend::Commands {
 public:
  /// With a `span`, each command makes an event, since any may turn out to be the last.
  Commands(const Context& context, cl_command_queue queue, EventSpan* span = nullptr)
      : context_{&context}, queue_{queue}, span_{span} {}

  [[nodiscard]] EventSpan* span() const { return span_; }

  void marker();
  void launch(const backend::Launch& launch) override;
  void write(backend::BufferAddress to, std::span<const std::byte> from) override;
  void read(backend::BufferAddress from, std::span<std::byte> to) override;
  void copy(backend::BufferAddress from, backend::BufferAddress to, std::size_t bytes) override;
  void fill(backend::BufferAddress to, std::size_t bytes,
            std::span<const std::byte> pattern) override;
  void copy_box(const backend::BoxCopy& box) override;
  void fill_image(backend::Image& image, const backend::Extent& origin, const backend::Extent& size,
                  const backend::Color& color) override;
  void unmap(backend::BufferAddress address, std::byte* mapped) override;

 private:
  /// Copies the last slice, or else the last row, separately. NVIDIA's driver refuses a rectangle
  /// whose last gap would reach past the buffer.
  void copy_in_two(backend::BoxCopy box);
  void copy_rect(backend::BoxCopy box);
  /// NVIDIA's driver copies between a buffer and a 1D array only if that is its first layer.
  void copy_through_first_layer(const backend::BoxCopy& box);
  void copy_pixels(const backend::BoxCopy& box);

  /// Calls a clEnqueue function with the queue, `arguments`, no wait list and an event if needed.
  template <class Function, class... Arguments>
  void enqueue(const char* name, Function function, Arguments... arguments);

  const Context* context_;
  cl_command_queue queue_;
  EventSpan* span_;
};

}  // namespace gpx::opencl
