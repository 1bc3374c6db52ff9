#include "src/icd/api/enqueue.hpp"
#include "src/icd/objects/kernel.hpp"
#include "src/icd/objects/pitches.hpp"

namespace gpx::icd {
namespace {

/// `absent` fills the dimensions that are not given.
Extent extent_at(const std::size_t* values, cl_uint dimensions, std::size_t absent) {
  Extent extent{absent, absent, absent};
  if (values != nullptr) {
    std::copy_n(values, dimensions, extent.begin());
  }
  return extent;
}

std::size_t items_of(const Extent& size) {
  return multiply_add(multiply_add(size[0], size[1]), size[2]);
}

void check_group(const DeviceInfo& device, const KernelInfo& kernel, const Extent& global,
                 const Extent& local) {
  const auto& required = kernel.required_group_size;
  require(required.dimensions() == 0 || required == range_of(local), CL_INVALID_WORK_GROUP_SIZE,
          "the local size is not the one that the kernel requires");
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    require(local[axis] <= device.max_group_extent.at(axis), CL_INVALID_WORK_ITEM_SIZE,
            "a dimension of the local size is more than the device allows");
  }
  require(items_of(local) != 0 && items_of(local) <= kernel.max_group_size,
          CL_INVALID_WORK_GROUP_SIZE, "the local size is 0, or more than the kernel allows");
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    require(global[axis] % local[axis] == 0, CL_INVALID_WORK_GROUP_SIZE,
            "the local size does not divide the global size");
  }
}

Grid checked_grid(const DeviceInfo& device, const KernelInfo& kernel, cl_uint dimensions,
                  const std::size_t* offsets, const std::size_t* global_sizes,
                  const std::size_t* local_sizes) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION,
          "a launch has one to three dimensions");
  // With no global size, nothing runs.
  const auto global = extent_at(global_sizes, dimensions, global_sizes != nullptr ? 1 : 0);
  const auto offset = extent_at(offsets, dimensions, 0);
  require(std::max({items_of(global), global[0], global[1], global[2]}) <= INT64_MAX,
          CL_INVALID_GLOBAL_WORK_SIZE, "the global size overflows");
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    require(multiply_add(1, global[axis], offset[axis]) <= INT64_MAX, CL_INVALID_GLOBAL_OFFSET,
            "the offset overflows");
  }
  Grid grid{.global = range_of(global, dimensions),
            .offset = range_of(offset, dimensions),
            .runtime_chooses_local = true};
  if (const auto& required = kernel.required_group_size; local_sizes != nullptr) {
    const auto local = extent_at(local_sizes, dimensions, 1);
    check_group(device, kernel, global, local);
    grid.local = range_of(local, dimensions);
  } else if (required.dimensions() != 0) {
    check_group(device, kernel, global, {required[0], required[1], required[2]});
  }
  return grid;
}

void launch_kernel(Enqueue& call, cl_command_type type, cl_kernel handle, cl_uint dimensions,
                   const std::size_t* offsets, const std::size_t* global,
                   const std::size_t* local) {
  const auto kernel = find<Kernel>(handle);
  call.queue().context().require_same(kernel->program().context());
  const auto& built = kernel->on(call.place());
  require(static_cast<bool>(built), CL_INVALID_PROGRAM_EXECUTABLE,
          "the program is not built for the queue's device");
  const auto& device = call.queue().device().info();
  const auto grid = checked_grid(device, built.info(), dimensions, offsets, global, local);
  auto arguments = kernel->arguments_on(call.place(), call.uses());
  for (const auto& use : call.uses()) {
    call.check_alignment(*use.memory);
  }
  require(kernel->local_bytes(call.place()) <= device.local_memory, CL_OUT_OF_RESOURCES,
          "the launch needs more local memory than the device has");
  call.submit(type, [built, grid, arguments = std::move(arguments)](const gpx::Queue& runtime) {
    runtime.launch(built, grid, arguments);
  });
}

void enqueue_launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                    const std::size_t* offsets, const std::size_t* global, const std::size_t* local,
                    cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  launch_kernel(call, CL_COMMAND_NDRANGE_KERNEL, kernel, dimensions, offsets, global, local);
}

void enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                  const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  const std::size_t one = 1;
  launch_kernel(call, CL_COMMAND_TASK, kernel, 1, nullptr, &one, &one);
}

}  // namespace

void serve_launches(cl_icd_dispatch& table) {
  GPX_SERVE(clEnqueueNDRangeKernel, enqueue_launch);
  GPX_SERVE(clEnqueueTask, enqueue_task);
}

}  // namespace gpx::icd
