#include "src/icd/api/enqueue.hpp"

namespace gpx::icd {
namespace {

// On an in-order queue, a marker and a barrier do the same.
template <cl_command_type Type>
void enqueue_wait(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                  cl_event* event) {
  Enqueue{queue, wait_count, wait_list, event}.submit(Type, {});
}

void enqueue_old_marker(cl_command_queue queue, cl_event* event) {
  Enqueue call{queue, 0, nullptr, event};
  require(event != nullptr, CL_INVALID_VALUE, "there is no place for the event");
  call.submit(CL_COMMAND_MARKER, {});
}

void enqueue_old_barrier(cl_command_queue queue) {
  find<Queue>(queue);
}

void enqueue_old_wait(cl_command_queue queue, cl_uint count, const cl_event* events) {
  find<Queue>(queue);
  for (auto* const event : required_list(count, events)) {
    find<Event>(event);
  }
  enqueue_wait<CL_COMMAND_BARRIER>(queue, count, events, nullptr);
}

void enqueue_migration(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                       cl_mem_migration_flags flags, cl_uint wait_count, const cl_event* wait_list,
                       cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  for (auto* const memory : required_list(count, objects)) {
    call.use<Memory>(memory, /*writes=*/false);
  }
  constexpr cl_mem_migration_flags known =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  require((flags & ~known) == 0, CL_INVALID_VALUE, "a flag of the migration is unknown");
  // Using memory brings it to the device. With either flag, it may as well stay where it is.
  if (flags != 0) {
    call.uses().clear();
  }
  call.submit(CL_COMMAND_MIGRATE_MEM_OBJECTS, {});
}

}  // namespace

void serve_ordering(cl_icd_dispatch& table) {
  GPX_SERVE(clEnqueueMarkerWithWaitList, enqueue_wait<CL_COMMAND_MARKER>);
  GPX_SERVE(clEnqueueBarrierWithWaitList, enqueue_wait<CL_COMMAND_BARRIER>);
  GPX_SERVE(clEnqueueMarker, enqueue_old_marker);
  GPX_SERVE(clEnqueueBarrier, enqueue_old_barrier);
  GPX_SERVE(clEnqueueWaitForEvents, enqueue_old_wait);
  GPX_SERVE(clEnqueueMigrateMemObjects, enqueue_migration);
}

}  // namespace gpx::icd
