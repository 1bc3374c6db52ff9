#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <gpx/backend/buffer.hpp>
#include <gpx/backend/interface.hpp>
#include <gpx/backend/program.hpp>
#include <gpx/backend/queue.hpp>
#include <gpx/queue.hpp>

namespace gpx::backend {

/// Outlives everything that it creates. The core destroys an object only after its work has ended.
class Device : public Interface {
 public:
  [[nodiscard]] virtual std::unique_ptr<Queue> create_queue(const QueueOptions& options) = 0;
  /// `contents` is null, or `bytes` long.
  [[nodiscard]] virtual std::unique_ptr<Buffer> create_buffer(std::size_t bytes,
                                                              const std::byte* contents) = 0;
  [[nodiscard]] virtual std::unique_ptr<HostBuffer> create_host_buffer(std::size_t bytes) = 0;
  [[nodiscard]] virtual std::unique_ptr<Program> build(const BuildRequest& request) = 0;
};

}  // namespace gpx::backend
