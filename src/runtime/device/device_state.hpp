#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include <gpx/device.hpp>
#include <gpx/error.hpp>

#include "src/hal/device.hpp"
#include "src/runtime/access.hpp"
#include "src/runtime/lifetime/process_exit.hpp"
#include "src/runtime/lifetime/reaper.hpp"
#include "src/runtime/mapping/host_windows.hpp"

namespace gpx::detail {

struct FastPathResources;

class DeviceState {
 public:
  static constexpr const char* noun = "device";

  DeviceState(DeviceInfo info, std::unique_ptr<backend::Device> device,
              const DeviceOptions& options);
  DeviceState(const DeviceState&) = delete;
  DeviceState& operator=(const DeviceState&) = delete;
  ~DeviceState();

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] backend::Device& backend() const {
    refuse_forked_child();
    return *device_;
  }
  [[nodiscard]] Reaper& reaper() const { return *reaper_; }
  [[nodiscard]] HostWindows& windows() const { return *windows_; }

  [[nodiscard]] bool emulates_images() const { return emulates_images_; }

  /// Runs commands that set up a new resource, without waiting behind the user's work.
  void set_up(const std::function<void(backend::Commands&)>& commands);

  [[nodiscard]] std::shared_ptr<FastPathResources> share_fast_paths();

  /// Throws unless `owner`, the device of some object, is this one. The message calls the object
  /// `object_noun`.
  void require_same_device(const DeviceState& owner, const char* object_noun) const {
    if (&owner != this) {
      throw_foreign(object_noun);
    }
  }

  /// Frees released memory that no work uses, and calls `create`. If that runs out of memory, it
  /// waits until all released memory is freed, and tries once more.
  template <class Create>
  [[nodiscard]] auto allocate(const Create& create) const {
    refuse_forked_child();
    // OpenCL allocates at first use, too late for a retry, so keep the unfreed memory small.
    if (reaper_->sweep() > info_.global_memory / 8) {
      reaper_->drain();
    }
    return reaper_->retry_after_freeing(create);
  }

 private:
  [[noreturn]] static void throw_foreign(const char* object_noun);

  DeviceInfo info_;
  std::unique_ptr<backend::Device> device_;
  bool emulates_images_;
  std::mutex set_up_mutex_;
  std::unique_ptr<backend::Queue> set_up_queue_;
  std::weak_ptr<FastPathResources> fast_paths_;
  std::unique_ptr<Reaper> reaper_ = std::make_unique<Reaper>();
  std::unique_ptr<HostWindows> windows_ =
      std::make_unique<HostWindows>(*reaper_, HostWindows::default_budget());
};

/// A backend object that keeps its device open, and is destroyed after the work that may use it.
template <class Object>
class Resource {
 public:
  Resource(std::shared_ptr<DeviceState> device, std::unique_ptr<Object> object,
           std::size_t bytes = 0)
      : device_{std::move(device)}, object_{std::move(object)}, bytes_{bytes} {}
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  ~Resource() { retire(); }

  [[nodiscard]] const std::shared_ptr<DeviceState>& device() const { return device_; }
  [[nodiscard]] Object& object() const { return *object_; }

 protected:
  void retire() noexcept { device_->reaper().retire(std::move(object_), bytes_); }

 private:
  std::shared_ptr<DeviceState> device_;
  std::unique_ptr<Object> object_;
  std::size_t bytes_;
};

}  // namespace gpx::detail
