#include "backends/opencl/device.hpp"

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/counters/counters.hpp"
#include "backends/opencl/image.hpp"
#include "backends/opencl/program.hpp"
#include "backends/opencl/program/build.hpp"
#include "backends/opencl/queue.hpp"
#include "backends/opencl/quirks.hpp"

namespace gpx::opencl {

std::unique_ptr<backend::Queue> Device::create_queue(QueueOptions& options) {
  return std::make_unique<Queue>(context_, opencl::create_queue(context_, options));
}

std::unique_ptr<backend::Buffer> Device::create_buffer(const backend::BufferRequest& request) {
  return std::make_unique<Buffer>(context_, request);
}

std::unique_ptr<backend::HostBuffer> Device::create_host_buffer(std::size_t bytes) {
  return std::make_unique<HostBuffer>(context_, bytes);
}

bool Device::has_image_format(ImageKind kind, const ImageFormat& format) {
  return opencl::has_image_format(context_, kind, format);
}

backend::Extent Device::max_image_size(ImageKind kind) {
  return opencl::max_image_size(context_, kind);
}

std::unique_ptr<backend::Image> Device::create_image(const backend::ImageShape& shape) {
  return std::make_unique<Image>(context_, shape);
}

std::unique_ptr<backend::Image> Device::create_image_over(backend::Buffer& buffer,
                                                          const backend::ImageShape& shape) {
  return std::make_unique<Image>(context_, shape, static_cast<cl_mem>(buffer.raw()));
}

backend::ImageCopyLimits Device::image_copy_limits() const {
  // AMD takes two regions to overlap if they do so on any one axis, and its kernels round offsets
  // and pitches down.
  const bool is_amd = is_amds_driver(context_.info());
  return {.needs_two_images = is_amd, .needs_aligned_memory = is_amd};
}

std::string Device::target() const {
  return target_of(context_.info());
}

std::unique_ptr<backend::Program> Device::build(const backend::BuildRequest& request) {
  return std::make_unique<Program>(
      context_, opencl::compile(context_.handle(), context_.device(), context_.info(), request));
}

std::unique_ptr<backend::Program> Device::load(const backend::CodeObject& object) {
  return std::make_unique<Program>(
      context_,
      CompiledProgram{build_from_binary(context_.handle(), context_.device(), object.code).handle,
                      object.description});
}

std::unique_ptr<backend::Unit> Device::compile(const backend::BuildRequest& request) {
  return std::make_unique<Unit>(
      compile_unit(context_.handle(), context_.device(), context_.info(), request));
}

std::unique_ptr<backend::Program> Device::link(const std::vector<backend::Unit*>& units,
                                               const std::vector<std::string>& options) {
  std::vector<const CompiledSource*> compiled;
  compiled.reserve(units.size());
  for (auto* unit : units) {
    compiled.push_back(&static_cast<Unit*>(unit)->compiled());
  }
  return std::make_unique<Program>(context_, link_units(context_.handle(), context_.device(),
                                                        context_.info(), compiled, options));
}

std::unique_ptr<backend::Counters> Device::open_counters() {
  return opencl::open_counters(context_);
}

}  // namespace gpx::opencl
