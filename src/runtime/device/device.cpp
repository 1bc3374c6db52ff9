#include <fmt/format.h>

#include <tuple>

#include <gpx/device.hpp>

#include "src/base/text.hpp"
#include "src/runtime/device/device_state.hpp"
#include "src/runtime/fast_paths/resources.hpp"
#include "src/runtime/lifetime/process_exit.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx {
namespace {

bool environment_forces_emulation() {
  const auto value = base::environment_variable("GPX_EMULATE_IMAGES").value_or("0");
  if (value != "0" && value != "1") {
    throw InvalidArgument{
        fmt::format("GPX_EMULATE_IMAGES is {}, but must be 0 or 1", base::quote(value))};
  }
  return value == "1";
}

/// Leaves out a hint that the device lacks: AMD's OpenCL fails on any that it does not know.
template <class Level>
void resolve_hint(const DeviceInfo& device, const char* name, std::optional<Level>& hint,
                  bool is_supported, bool strict) {
  if (hint && (*hint < Level::high || *hint > Level::low)) {
    throw InvalidArgument{fmt::format("the queue's {} is {}, but must be high, medium or low", name,
                                      static_cast<int>(*hint))};
  }
  if (hint && !is_supported && strict) {
    throw Unsupported{
        fmt::format("{} has no {} hints on {}; without `strict_hints`, the hint is left out",
                    device.name, name, device.backend)};
  }
  if (!is_supported) {
    hint.reset();
  }
}

}  // namespace

namespace detail {

DeviceState::DeviceState(DeviceInfo info, std::unique_ptr<backend::Device> device,
                         const DeviceOptions& options)
    : info_{std::move(info)},
      device_{std::move(device)},
      emulates_images_{environment_forces_emulation() || options.emulate_images ||
                       !info_.has_image_hardware} {}

DeviceState::~DeviceState() {
  // A kernel that never ends must not hang the program: after a while, leak what it may use.
  constexpr std::chrono::seconds timeout{5};
  if (process_is_exiting() || !reaper_->drain(std::chrono::steady_clock::now() + timeout)) {
    leak_on_purpose(windows_.release());
    leak_on_purpose(reaper_.release());
    leak_on_purpose(set_up_queue_.release());
    leak_on_purpose(device_.release());
  }
}

void DeviceState::set_up(const std::function<void(backend::Commands&)>& commands) {
  const std::scoped_lock lock{set_up_mutex_};
  if (!set_up_queue_) {
    QueueOptions plain;
    set_up_queue_ = device_->create_queue(plain);
  }
  commands(set_up_queue_->commands());
  set_up_queue_->finish();
}

std::shared_ptr<FastPathResources> DeviceState::share_fast_paths() {
  const std::scoped_lock lock{set_up_mutex_};
  auto resources = fast_paths_.lock();
  if (!resources) {
    fast_paths_ = resources = std::make_shared<FastPathResources>();
  }
  return resources;
}

void DeviceState::throw_foreign(const char* object_noun) {
  throw InvalidArgument{fmt::format(
      "the {} belongs to another Device; each open_device() gives a separate one", object_noun)};
}

}  // namespace detail

const DeviceInfo& Device::info() const& {
  return state_of(*this).info();
}

bool Device::emulates_images() const {
  return state_of(*this).emulates_images();
}

Queue Device::create_queue(const QueueOptions& options) const {
  const auto& device = detail::Access::shared_state(*this);
  auto applied = options;
  resolve_hint(info(), "priority", applied.priority, info().has_priority_hints,
               options.strict_hints);
  resolve_hint(info(), "throttle", applied.throttle, info().has_throttle_hints,
               options.strict_hints);
  auto queue = device->backend().create_queue(applied);
  return detail::Access::wrap<Queue>(
      std::make_shared<detail::QueueState>(device, std::move(queue), applied));
}

}  // namespace gpx
