#include "src/icd/api/enqueue.hpp"

namespace gpx::icd {

Enqueue::Enqueue(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                 cl_event* event)
    : queue_{find<Queue>(queue)}, event_{event} {
  for (auto* const handle : optional_list(wait_count, wait_list, CL_INVALID_EVENT_WAIT_LIST)) {
    command_.wait_list.push_back(find<Event>(handle, CL_INVALID_EVENT_WAIT_LIST));
    queue_->context().require_same(command_.wait_list.back()->context());
  }
}

void Enqueue::check_alignment(const Memory& memory) const {
  const auto offset = memory.description().offset;
  require(offset == 0 || offset % queue_->device().info().buffer_alignment == 0,
          CL_MISALIGNED_SUB_BUFFER_OFFSET, "a sub-buffer is not aligned for the queue's device");
}

void Enqueue::submit(cl_command_type type, Work work, cl_bool blocks) {
  command_.type = type;
  command_.work = std::move(work);
  const auto event = queue_->enqueue(command_, event_ != nullptr);
  if (blocks != CL_FALSE && event) {
    const auto status = event->wait();
    require(status == CL_COMPLETE, status, "the command has failed");
  } else if (blocks != CL_FALSE) {
    queue_->finish_issued();
  }
  if (event_ != nullptr) {
    *event_ = hand_out(event);
  }
}

}  // namespace gpx::icd
