#pragma once

#include <functional>
#include <mutex>

#include "backends/hip/api.hpp"
#include "src/hal/queue.hpp"

namespace gpx::hip {

class Recording final : public backend::Recording {
 public:
  /// Captures what `play` issues on `idle_stream`. Null if the runtime cannot capture all of it.
  static std::unique_ptr<Recording> capture(int device, hipStream_t idle_stream,
                                            const std::function<void(backend::Commands&)>& play);

  explicit Recording(Owned<hipGraphExec_t> graph) : graph_{std::move(graph)} {}

  void launch(hipStream_t stream);

 private:
  std::mutex mutex_;  ///< Only one thread may launch a graph at a time.
  Owned<hipGraphExec_t> graph_;
};

}  // namespace gpx::hip
