#pragma once

#include <gpx/backend/queue.hpp>
#include <gpx/queue.hpp>

#include "backends/opencl/commands.hpp"
#include "backends/opencl/context.hpp"

namespace gpx::opencl {

class Queue final : public backend::Queue {
 public:
  Queue(const Context& context, const QueueOptions& options);

  backend::Commands& commands() override { return commands_; }
  std::unique_ptr<backend::Batch> open_batch(std::span<backend::Event* const> wait_list,
                                             backend::Commands* outer) override;
  void flush() override;
  void finish() override;

 private:
  const Context* context_;
  Owned<cl_command_queue> queue_;
  Commands commands_;
};

}  // namespace gpx::opencl
