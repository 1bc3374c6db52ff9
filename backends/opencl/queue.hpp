#pragma once

#include <gpx/queue.hpp>

#include "backends/opencl/commands.hpp"
#include "backends/opencl/context.hpp"
#include "src/hal/queue.hpp"

namespace gpx::opencl {

Owned<cl_command_queue> create_queue(const Context& context, QueueOptions& options);

/// Recordings are replayed command by command: `cl_khr_command_buffer` is provisional, its
/// signatures differ between runtimes, and neither AMD's nor NVIDIA's has it.
class Queue final : public backend::Queue {
 public:
  Queue(const Context& context, Owned<cl_command_queue> queue);

  void* raw() override { return queue_.get(); }
  backend::Commands& commands() override { return commands_; }
  std::unique_ptr<backend::Batch> open_batch(std::span<backend::Event* const> wait_list,
                                             backend::Commands* outer) override;
  void write_and_wait(backend::BufferAddress to, std::span<const std::byte> from) override;
  void read_and_wait(backend::BufferAddress from, std::span<std::byte> to) override;
  std::byte* map(backend::BufferAddress address, std::size_t bytes, MapAccess access) override;
  void flush() override;
  void finish() override;

 private:
  const Context* context_;
  Owned<cl_command_queue> queue_;
  Commands commands_;
};

}  // namespace gpx::opencl
