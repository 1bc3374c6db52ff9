#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include <gpx/queue.hpp>

#include "src/hal/queue.hpp"
#include "src/runtime/device/device_state.hpp"
#include "src/runtime/fast_paths/path_log.hpp"
#include "src/runtime/lifetime/timeline.hpp"
#include "src/runtime/queue/event_state.hpp"
#include "src/runtime/queue/recorder.hpp"

namespace gpx::detail {

class QueueState {
 public:
  static constexpr const char* noun = "queue";

  /// `options` are those that were applied.
  QueueState(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Queue> queue,
             const QueueOptions& options);
  QueueState(const QueueState&) = delete;
  QueueState& operator=(const QueueState&) = delete;
  ~QueueState();

  [[nodiscard]] DeviceState& device() const { return *device_; }
  [[nodiscard]] const std::shared_ptr<DeviceState>& shared_device() const { return device_; }
  [[nodiscard]] const QueueOptions& options() const { return options_; }
  [[nodiscard]] FastPathResources& fast_paths() const { return *fast_paths_; }
  [[nodiscard]] PathLog& paths() { return paths_; }
  [[nodiscard]] Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] backend::Queue& backend() const {
    refuse_forked_child();
    return timeline_->queue();
  }

  /// The state behind a handle. Throws unless it belongs to this queue's device.
  template <class State>
  [[nodiscard]] State& checked_state(const Handle<State>& handle) const {
    auto& state = state_of(handle);
    device_->require_same_device(state.device(), State::noun);
    return state;
  }

  /// `checked_state` for a handle that the next command uses. It also throws if the host may be
  /// writing to the memory, and keeps the object alive in any recording that is being made.
  template <class State>
  [[nodiscard]] State& use(const Handle<State>& handle) const {
    auto& state = checked_state(handle);
    if constexpr (requires { state.require_unmapped(); }) {
      state.require_unmapped();
    }
    if (is_redirected()) {
      keep_if_recording(Access::shared_state(handle));
    }
    return state;
  }

  /// `use` for a command on a part of an image. The caller checks that the part is not mapped.
  [[nodiscard]] ImageState& use_part_of(const Image& image) const {
    auto& state = checked_state(image);
    if (is_redirected()) {
      keep_if_recording(Access::shared_state(image));
    }
    return state;
  }

  /// Calls `command` with this thread's current destination: the queue, a batch or a recorder.
  template <class Command>
  void issue(const Command& command) {
    const CountOnExit count{*timeline_};
    command(destination());
  }

  /// Calls `transfer`, which queues a transfer of the caller's memory, and waits for the queue.
  template <class Transfer>
  void block_on(const Transfer& transfer) {
    require_not_recording("a blocking transfer");
    transfer();
    finish();
  }

  /// Calls `transfer(backend())`, which uses the runtime's own blocking call. Returns false, with
  /// nothing done, inside a batch that must see every command.
  template <class Transfer>
  bool block_directly_on(const Transfer& transfer) {
    if (&destination() != commands_) {
      return false;
    }
    // Only a transfer that failed may still be running, so only that counts as a command.
    try {
      timeline_->finish_with(transfer);
    } catch (...) {
      timeline_->count_command();
      throw;
    }
    device_->reaper().sweep_if_idle();
    return true;
  }

  /// Calls `commands`, whose work runs even if this thread is recording, and waits for the queue.
  void run_and_finish(const std::function<void()>& commands);

  void require_not_recording(const char* what) const;

  Event submit(const WaitList& wait_list, const std::function<void()>& commands);
  Recording record(const std::function<void()>& commands);
  void replay(const Recording& recording);
  void finish();

 private:
  /// Counts a command even if it throws, since it may have queued a part of its work.
  struct CountOnExit {
    Timeline& timeline;
    ~CountOnExit() { timeline.count_command(); }
  };

  /// While it lives, sends this thread's commands for one queue to a batch or a recorder. Other
  /// threads go on using the queue as usual.
  class Redirection {
   public:
    Redirection(QueueState& queue, backend::Commands& commands, Recorder* recorder = nullptr);
    Redirection(const Redirection&) = delete;
    Redirection& operator=(const Redirection&) = delete;
    ~Redirection();

    /// This thread's innermost redirection of `queue`, or null.
    static const Redirection* find(const QueueState& queue);
    [[nodiscard]] backend::Commands& commands() const { return *commands_; }
    [[nodiscard]] Recorder* recorder() const { return recorder_; }

   private:
    static thread_local const Redirection* innermost;

    QueueState* queue_;
    backend::Commands* commands_;
    Recorder* recorder_;
    const Redirection* outer_;
  };

  [[nodiscard]] bool is_redirected() const {
    return redirections_.load(std::memory_order_relaxed) != 0;
  }

  [[nodiscard]] const Redirection* redirection() const {
    return is_redirected() ? Redirection::find(*this) : nullptr;
  }

  /// Kept out of line, since inlining it would slow every command that is not recorded.
  template <class State>
  [[gnu::noinline]] void keep_if_recording(const std::shared_ptr<State>& state) const {
    if (auto* open = recorder()) {
      open->keep(state);
    }
  }

  [[nodiscard]] backend::Commands& destination() const {
    refuse_forked_child();
    const auto* open = redirection();
    return open != nullptr ? open->commands() : *commands_;
  }

  /// Null unless this thread is recording on this queue.
  [[nodiscard]] Recorder* recorder() const {
    const auto* open = redirection();
    return open != nullptr ? open->recorder() : nullptr;
  }

  std::shared_ptr<DeviceState> device_;
  QueueOptions options_;
  std::shared_ptr<FastPathResources> fast_paths_ = device_->share_fast_paths();
  PathLog paths_;
  std::uint64_t serial_ = new_queue_serial();
  std::atomic<std::uint64_t> events_made_{0};
  std::shared_ptr<Timeline> timeline_;
  backend::Commands* commands_;
  /// The open redirections of all threads. While there are none, a command skips the thread-local
  /// lookup, which costs a function call.
  std::atomic<unsigned> redirections_{0};
};

class BufferState;

/// Fills a buffer, with gpx's kernel or the runtime's call. The caller has checked the arguments.
void fill_bytes(QueueState& queue, const BufferState& buffer, std::span<const std::byte> pattern);

/// Queue a transfer between a region, which may be mapped, and host memory without gaps.
void write_pixels(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                  std::span<const std::byte> from);
void read_pixels(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                 std::span<std::byte> to);

}  // namespace gpx::detail
