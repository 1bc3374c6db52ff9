#include "backends/hip/recording.hpp"

#include "backends/hip/commands.hpp"
#include "backends/hip/platform/platform.hpp"

namespace gpx::hip {
namespace {

/// Tells, without running anything, whether commands are all of the kinds that any capture takes.
class CaptureCheck final : public backend::Commands {
 public:
  bool is_plain = true;
  bool is_empty = true;
  /// No graph takes the callback that prints.
  bool prints = false;

  void launch(const backend::Launch& launch) override {
    note(true);
    prints = prints || static_cast<Kernel*>(launch.kernel)->printf_strings() != nullptr;
  }
  void write(backend::BufferAddress /*to*/, std::span<const std::byte> /*from*/) override {
    note(true);
  }
  void read(backend::BufferAddress /*from*/, std::span<std::byte> /*to*/) override { note(true); }
  void copy(backend::BufferAddress /*from*/, backend::BufferAddress /*to*/,
            std::size_t /*bytes*/) override {
    note(true);
  }
  void fill(backend::BufferAddress /*to*/, std::size_t /*bytes*/,
            std::span<const std::byte> pattern) override {
    note(is_one_byte_repeated(pattern));
  }
  void copy_box(const backend::BoxCopy& /*box*/) override { note(false); }

 private:
  void note(bool plain) {
    is_plain = is_plain && plain;
    is_empty = false;
  }
};

Owned<hipGraph_t> capture_graph(int device, hipStream_t stream,
                                const std::function<void(backend::Commands&)>& play) {
  use_device(device);
  // Relaxed, so that other threads may go on allocating.
  check(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed), "hipStreamBeginCapture");
  std::exception_ptr failure;
  try {
    Commands commands{device, stream};
    play(commands);
  } catch (...) {
    failure = std::current_exception();
  }
  hipGraph_t graph = nullptr;
  const auto status = hipStreamEndCapture(stream, &graph);
  Owned<hipGraph_t> owned{graph, {device}};
  if (failure) {
    std::rethrow_exception(failure);
  }
  check(status, "hipStreamEndCapture");
  return owned;
}

}  // namespace

std::unique_ptr<Recording> Recording::capture(int device, hipStream_t idle_stream,
                                              const std::function<void(backend::Commands&)>& play) {
  using platform::Capture;
  CaptureCheck kinds;
  play(kinds);
  if (kinds.is_empty || kinds.prints ||
      platform::capture_support() <
          (kinds.is_plain ? Capture::launches_and_plain_transfers : Capture::everything)) {
    return nullptr;
  }
  const auto graph = capture_graph(device, idle_stream, play);
  hipGraphExec_t executable = nullptr;
  check(hipGraphInstantiateWithFlags(&executable, graph.get(), 0), "hipGraphInstantiateWithFlags");
  return std::make_unique<Recording>(Owned<hipGraphExec_t>{executable, {device}});
}

void Recording::launch(hipStream_t stream) {
  const std::scoped_lock lock{mutex_};
  check(hipGraphLaunch(graph_.get(), stream), "hipGraphLaunch");
}

}  // namespace gpx::hip
