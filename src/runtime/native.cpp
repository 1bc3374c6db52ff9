#include <fmt/format.h>

#include <gpx/native/raw.hpp>

#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/program/program_state.hpp"
#include "src/runtime/queue/event_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx::detail {
namespace {

backend::Interop& interop_of(std::string_view backend, const DeviceState& device) {
  if (device.info().backend != backend) {
    throw InvalidArgument{fmt::format("the device is on {}, so it has no {} handles",
                                      device.info().backend, backend)};
  }
  return device.backend().interop();
}

template <class State>
State& state_on(std::string_view backend, const Handle<State>& handle) {
  auto& state = state_of(handle);
  interop_of(backend, state.device());
  return state;
}

}  // namespace

RawDevice raw_of(std::string_view backend, const Device& device) {
  return interop_of(backend, state_of(device)).raw_device();
}

void* raw_of(std::string_view backend, const Queue& queue) {
  const auto& state = state_on(backend, queue);
  state.timeline().mark_exposed();
  return state.backend().raw();
}

void* raw_of(std::string_view backend, const Buffer& buffer) {
  return state_on(backend, buffer).as_argument().raw();
}

void* raw_of(std::string_view backend, const Image& image) {
  auto* const native = state_on(backend, image).native();
  if (native == nullptr) {
    throw Unsupported{"an emulated image has no native handle"};
  }
  if (native->raw() == nullptr) {
    throw Unsupported{"a 1D buffer image has no array; take the handle of its buffer"};
  }
  return native->raw();
}

void* raw_of(std::string_view backend, const Program& program) {
  interop_of(backend, *state_of(program).device());
  return state_of(program).object().raw();
}

void* raw_of(std::string_view backend, const Kernel& kernel) {
  return state_on(backend, kernel).kernel.object().raw();
}

void* raw_of(std::string_view backend, const Event& event) {
  return state_on(backend, event).object().raw();
}

Queue adopt_queue(std::string_view backend, const Device& device, void* raw) {
  QueueOptions options;
  auto queue = interop_of(backend, state_of(device)).adopt_queue(raw, options);
  auto state =
      std::make_shared<QueueState>(Access::shared_state(device), std::move(queue), options);
  state->timeline().mark_exposed();
  return Access::wrap<Queue>(std::move(state));
}

Buffer adopt_buffer(std::string_view backend, const Device& device, void* raw, std::size_t bytes) {
  backend::BufferRequest request{.bytes = bytes};
  auto buffer = interop_of(backend, state_of(device)).adopt_buffer(raw, request);
  return wrap_buffer(Access::shared_state(device), std::move(buffer), request);
}

Image adopt_image(std::string_view backend, const Device& device, void* raw) {
  auto& interop = interop_of(backend, state_of(device));
  if (device.emulates_images()) {
    throw Unsupported{"a device that emulates images cannot adopt one"};
  }
  backend::ImageShape shape;
  auto image = interop.adopt_image(raw, shape);
  return Access::wrap<Image>(
      std::make_shared<ImageState>(shape, Access::shared_state(device), std::move(image)));
}

Program adopt_program(std::string_view backend, const Device& device, void* raw) {
  return make_program(Access::shared_state(device),
                      interop_of(backend, state_of(device)).adopt_program(raw));
}

Event adopt_event(std::string_view backend, const Device& device, void* raw) {
  bool has_times = false;
  auto event = interop_of(backend, state_of(device)).adopt_event(raw, has_times);
  return Access::wrap<Event>(
      std::make_shared<EventState>(Access::shared_state(device), std::move(event), has_times));
}

}  // namespace gpx::detail
