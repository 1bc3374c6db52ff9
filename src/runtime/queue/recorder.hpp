#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "src/hal/queue.hpp"
#include "src/runtime/memory/image_state.hpp"

namespace gpx::detail {

struct RecordingState;

/// Keeps commands, with copies of all that they point at on the caller's stack.
class Recorder final : public backend::Commands {
 public:
  /// Holds a resource for as long as the commands.
  void keep(std::shared_ptr<const void> state) { kept_.insert(std::move(state)); }
  void keep(const std::shared_ptr<BufferState>& buffer) { buffers_.insert(buffer); }
  void keep(const std::shared_ptr<ImageState>& image) { images_.insert(image); }
  void keep(const std::shared_ptr<RecordingState>& inner);
  /// Throws if the host may be writing to a buffer or an image that the commands use.
  void require_unmapped() const;
  void play(backend::Commands& commands) const;

  void launch(const backend::Launch& launch) override;
  void write(backend::BufferAddress to, std::span<const std::byte> from) override;
  void read(backend::BufferAddress from, std::span<std::byte> to) override;
  void copy(backend::BufferAddress from, backend::BufferAddress to, std::size_t bytes) override;
  void fill(backend::BufferAddress to, std::size_t bytes,
            std::span<const std::byte> pattern) override;
  void copy_box(const backend::BoxCopy& box) override;
  void fill_image(backend::Image& image, const backend::Extent& origin, const backend::Extent& size,
                  const backend::Color& color) override;

 private:
  std::set<std::shared_ptr<const void>> kept_;
  std::set<std::shared_ptr<BufferState>> buffers_;
  std::set<std::shared_ptr<ImageState>> images_;
  std::vector<std::function<void(backend::Commands&)>> steps_;
};

struct RecordingState {
  static constexpr const char* noun = "recording";

  [[nodiscard]] DeviceState& device() const { return *owner; }
  void require_unmapped() const { recorder.require_unmapped(); }

  std::shared_ptr<DeviceState> owner;
  Recorder recorder;
  std::optional<Resource<backend::Recording>> native;
};

}  // namespace gpx::detail
