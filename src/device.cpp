#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include <gpx/device.hpp>

#include "src/buffer_state.hpp"
#include "src/build_request.hpp"
#include "src/device_state.hpp"
#include "src/process_exit.hpp"
#include "src/program_state.hpp"
#include "src/queue_state.hpp"
#include "support/text.hpp"

namespace gpx {
namespace detail {

DeviceState::DeviceState(DeviceInfo info, std::unique_ptr<backend::Device> device)
    : info_{std::move(info)}, device_{std::move(device)} {}

DeviceState::~DeviceState() {
  // A kernel that never ends must not hang the program: after a while, leak what it may use.
  constexpr std::chrono::seconds patience{5};
  if (process_is_exiting() || !reaper_->drain(std::chrono::steady_clock::now() + patience)) {
    std::ignore = reaper_.release();
    std::ignore = device_.release();
  }
}

void DeviceState::throw_foreign(const char* object_noun) {
  throw InvalidArgument{fmt::format(
      "the {} belongs to another Device; each open_device() gives a separate one", object_noun)};
}

}  // namespace detail

namespace {

using detail::Access;

void check_allocation(const DeviceInfo& device, std::size_t bytes) {
  if (bytes == 0) {
    throw InvalidArgument{"a buffer must have at least 1 byte"};
  }
  if (bytes > device.max_buffer_size) {
    throw OutOfMemory{fmt::format("a buffer of {} bytes is too large: {} allows at most {}", bytes,
                                  device.name, device.max_buffer_size)};
  }
}

Buffer make_buffer(const std::shared_ptr<detail::DeviceState>& device, std::size_t bytes,
                   const std::byte* contents) {
  check_allocation(device->info(), bytes);
  auto buffer = device->allocate([&] { return device->backend().create_buffer(bytes, contents); });
  return Access::wrap<Buffer>(std::make_shared<detail::BufferState>(
      std::make_shared<detail::Allocation>(device, std::move(buffer), bytes), 0, bytes));
}

}  // namespace

const DeviceInfo& Device::info() const {
  return state_of(*this).info();
}

Queue Device::create_queue(const QueueOptions& options) const {
  return Access::wrap<Queue>(std::make_shared<detail::QueueState>(Access::share(*this), options));
}

Buffer Device::create_buffer(std::size_t bytes) const {
  return make_buffer(Access::share(*this), bytes, nullptr);
}

Buffer Device::create_buffer_from(std::span<const std::byte> bytes) const {
  return make_buffer(Access::share(*this), bytes.size(), bytes.data());
}

HostBuffer Device::create_host_buffer(std::size_t bytes) const {
  const auto& device = Access::share(*this);
  check_allocation(device->info(), bytes);
  auto memory = std::make_shared<detail::Resource<backend::HostBuffer>>(
      device, device->allocate([&] { return device->backend().create_host_buffer(bytes); }), bytes);
  const std::span contents{memory->object().data(), bytes};
  return Access::wrap<HostBuffer>(std::make_shared<detail::HostBufferState>(
      detail::HostBufferState{std::move(memory), contents}));
}

Program Device::build(const Source& source, const BuildOptions& options) const {
  const auto& device = Access::share(*this);
  if (std::ranges::count(info().languages, source.language()) == 0) {
    throw Unsupported{fmt::format("cannot build {}: the {} backend does not take {} for {}",
                                  support::quote(source.name()), info().backend,
                                  to_string(source.language()), info().name)};
  }
  return Access::wrap<Program>(std::make_shared<detail::ProgramState>(
      device, device->backend().build(detail::make_build_request(source, options))));
}

}  // namespace gpx
