#pragma once

#include "src/icd/api/entry.hpp"
#include "src/icd/objects/buffer.hpp"
#include "src/icd/schedule/queue.hpp"

namespace gpx::icd {

/// A transfer that takes `const void*` is a write, and one that takes `void*` a read.
template <class Host>
constexpr auto direction_of = std::is_const_v<Host> ? Direction::to_device : Direction::to_host;

inline std::byte* bytes_at(const void* host) {
  return static_cast<std::byte*>(const_cast<void*>(host));
}

/// What every `clEnqueue` call has: a queue, a wait list and a place for the event.
class Enqueue {
 public:
  Enqueue(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list, cl_event* event);

  [[nodiscard]] Queue& queue() const { return *queue_; }
  [[nodiscard]] Place place() const { return queue_->place(); }

  /// The buffer or image behind `handle`, which the command then uses.
  template <class T>
  T& use(cl_mem handle, bool writes) {
    auto memory = find<T>(handle);
    queue_->context().require_same(memory->context());
    check_alignment(*memory);
    uses().push_back({memory, writes});
    return *memory;
  }
  [[nodiscard]] std::vector<Use>& uses() { return command_.uses; }
  /// Throws for a sub-buffer that the queue's device cannot take.
  void check_alignment(const Memory& memory) const;

  void submit(cl_command_type type, Work work, cl_bool blocks = CL_FALSE);

 private:
  std::shared_ptr<Queue> queue_;
  Command command_;
  cl_event* event_;
};

}  // namespace gpx::icd
