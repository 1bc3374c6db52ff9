#include "src/runtime/queue/recorder.hpp"

namespace gpx::detail {
namespace {

using backend::BufferAddress;
using backend::Commands;

/// A launch that owns its arguments.
class KeptLaunch {
 public:
  explicit KeptLaunch(const backend::Launch& launch)
      : launch_{launch}, arguments_{launch.arguments.begin(), launch.arguments.end()} {
    for (auto& argument : arguments_) {
      if (argument.kind == ParameterKind::value) {
        const auto* bytes = static_cast<const std::byte*>(argument.value);
        argument.value = values_.emplace_back(bytes, bytes + argument.size).data();
      }
    }
    launch_.arguments = arguments_;
  }
  KeptLaunch(const KeptLaunch&) = delete;
  KeptLaunch& operator=(const KeptLaunch&) = delete;

  [[nodiscard]] const backend::Launch& launch() const { return launch_; }

 private:
  backend::Launch launch_;
  std::vector<backend::Argument> arguments_;
  std::vector<std::vector<std::byte>> values_;
};

}  // namespace

void Recorder::keep(const std::shared_ptr<RecordingState>& inner) {
  kept_.insert(inner);
  buffers_.insert(inner->recorder.buffers_.begin(), inner->recorder.buffers_.end());
  images_.insert(inner->recorder.images_.begin(), inner->recorder.images_.end());
}

void Recorder::require_unmapped() const {
  for (const auto& buffer : buffers_) {
    buffer->require_unmapped();
  }
  for (const auto& image : images_) {
    image->require_unmapped();
  }
}

void Recorder::play(Commands& commands) const {
  for (const auto& step : steps_) {
    step(commands);
  }
}

void Recorder::launch(const backend::Launch& launch) {
  steps_.emplace_back([kept = std::make_shared<KeptLaunch>(launch)](Commands& commands) {
    commands.launch(kept->launch());
  });
}

void Recorder::write(BufferAddress to, std::span<const std::byte> from) {
  steps_.emplace_back([=](Commands& commands) { commands.write(to, from); });
}

void Recorder::read(BufferAddress from, std::span<std::byte> to) {
  steps_.emplace_back([=](Commands& commands) { commands.read(from, to); });
}

void Recorder::copy(BufferAddress from, BufferAddress to, std::size_t bytes) {
  steps_.emplace_back([=](Commands& commands) { commands.copy(from, to, bytes); });
}

void Recorder::fill(BufferAddress to, std::size_t bytes, std::span<const std::byte> pattern) {
  steps_.emplace_back([=, kept = std::vector(pattern.begin(), pattern.end())](Commands& commands) {
    commands.fill(to, bytes, kept);
  });
}

void Recorder::copy_box(const backend::BoxCopy& box) {
  steps_.emplace_back([=](Commands& commands) { commands.copy_box(box); });
}

void Recorder::fill_image(backend::Image& image, const backend::Extent& origin,
                          const backend::Extent& size, const backend::Color& color) {
  steps_.emplace_back(
      [=, &image](Commands& commands) { commands.fill_image(image, origin, size, color); });
}

}  // namespace gpx::detail
