#include "backends/hip/device.hpp"

#include "backends/hip/buffer.hpp"
#include "backends/hip/device_info.hpp"
#include "backends/hip/image.hpp"
#include "backends/hip/platform/platform.hpp"
#include "backends/hip/program.hpp"
#include "backends/hip/queue.hpp"
#include "src/compiler/compile.hpp"

namespace gpx::hip {

Device::Device(int ordinal)
    : ordinal_{ordinal},
      info_{describe_device(ordinal)},
      service_stream_{create_stream(ordinal)},
      clock_{ordinal, service_stream_.get()} {}

std::unique_ptr<backend::Queue> Device::create_queue(QueueOptions& options) {
  return std::make_unique<Queue>(ordinal_, create_stream(ordinal_, options.priority),
                                 options.profiling ? &clock_ : nullptr, options.priority);
}

std::unique_ptr<backend::Buffer> Device::create_buffer(const backend::BufferRequest& request) {
  return std::make_unique<Buffer>(ordinal_, service_stream_.get(), request);
}

std::unique_ptr<backend::HostBuffer> Device::create_host_buffer(std::size_t bytes) {
  return std::make_unique<HostBuffer>(ordinal_, bytes);
}

bool Device::has_image_format(ImageKind /*kind*/, const ImageFormat& /*format*/) {
  return true;
}

backend::Extent Device::max_image_size(ImageKind kind) {
  if (kind == ImageKind::image2d) {
    return {info_.max_image_2d[0], info_.max_image_2d[1], 1};
  }
  return kind == ImageKind::image3d ? info_.max_image_3d : platform::max_image_size(ordinal_, kind);
}

std::unique_ptr<backend::Image> Device::create_image(const backend::ImageShape& shape) {
  return std::make_unique<Image>(ordinal_, service_stream_.get(), shape);
}

std::unique_ptr<backend::Image> Device::create_image_over(backend::Buffer& buffer,
                                                          const backend::ImageShape& shape) {
  return std::make_unique<Image>(ordinal_, service_stream_.get(), shape,
                                 static_cast<Buffer&>(buffer).pointer());
}

backend::ImageCopyLimits Device::image_copy_limits() const {
  return platform::image_copy_limits();
}

std::string Device::target() const {
  return info_.architecture;
}

std::unique_ptr<backend::Program> Device::build(const backend::BuildRequest& request) {
  return load(compiler::compile(request, target()));
}

std::unique_ptr<backend::Program> Device::load(const backend::CodeObject& object) {
  return std::make_unique<Program>(ordinal_, object);
}

std::unique_ptr<backend::Unit> Device::compile(const backend::BuildRequest& request) {
  return std::make_unique<Unit>(compiler::compile_unit(request, target()));
}

std::unique_ptr<backend::Program> Device::link(const std::vector<backend::Unit*>& units,
                                               const std::vector<std::string>& options) {
  std::vector<compiler::BitcodeUnit> compiled;
  compiled.reserve(units.size());
  for (auto* unit : units) {
    compiled.push_back(static_cast<Unit*>(unit)->compiled());
  }
  return load(compiler::link_units(compiled, options, target()));
}

std::unique_ptr<backend::Program> Device::specialize(const backend::CodeObject& object,
                                                     const backend::Specialization& wanted) {
  // A bundle for "gfx90a" keeps its own target on "gfx90a:xnack-".
  return load(compiler::specialize(object, wanted, object.target));
}

std::unique_ptr<backend::Counters> Device::open_counters() {
  use_device(ordinal_);
  return platform::open_counters(ordinal_);
}

}  // namespace gpx::hip
