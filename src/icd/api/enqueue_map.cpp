#include "src/icd/api/enqueue.hpp"
#include "src/icd/api/memory.hpp"
#include "src/icd/objects/image.hpp"

// A map copies to the memory's lasting place on the host, and an unmap copies back. The address is
// so known at once, even while the command is held.
namespace gpx::icd {
namespace {

void* map_box(Enqueue& call, cl_command_type type, Memory& memory, const Box& box,
              cl_map_flags flags, cl_bool blocks) {
  const bool discards = flags == CL_MAP_WRITE_INVALIDATE_REGION;
  require(discards || (flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}) == 0, CL_INVALID_VALUE,
          "the map's flags are unknown, or exclude each other");
  if ((flags & CL_MAP_READ) != 0) {
    check_host_access(memory, Direction::to_host);
  }
  if ((flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0) {
    check_host_access(memory, Direction::to_device);
  }
  auto* const address = memory.mapped_address(box);
  call.submit(type,
              discards ? Work{} : memory.mapped_transfer(call.place(), Direction::to_host, box),
              blocks);
  memory.add_map(address, {.box = box, .is_written = flags != CL_MAP_READ});
  return address;
}

void* map_buffer(cl_command_queue queue, cl_mem handle, cl_bool blocks, cl_map_flags flags,
                 std::size_t offset, std::size_t bytes, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  const auto buffer = find<Buffer>(handle);
  call.use<Buffer>(handle, /*writes=*/false);
  require(bytes != 0, CL_INVALID_VALUE, "the range is empty");
  check_range(*buffer, offset, bytes);
  return map_box(call, CL_COMMAND_MAP_BUFFER, *buffer, {{offset, 0, 0}, {bytes, 1, 1}}, flags,
                 blocks);
}

void* map_image(cl_command_queue queue, cl_mem handle, cl_bool blocks, cl_map_flags flags,
                const std::size_t* origin, const std::size_t* region, std::size_t* row_pitch,
                std::size_t* slice_pitch, cl_uint wait_count, const cl_event* wait_list,
                cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  const auto image = find<Image>(handle);
  call.use<Image>(handle, /*writes=*/false);
  const auto box = image->checked_box(origin, region);
  require(row_pitch != nullptr && (slice_pitch != nullptr || !image->shape().has_slices()),
          CL_INVALID_VALUE, "there is no place for a pitch");
  *row_pitch = image->row_pitch();
  if (slice_pitch != nullptr) {
    *slice_pitch = image->slice_pitch();
  }
  return map_box(call, CL_COMMAND_MAP_IMAGE, *image, box, flags, blocks);
}

void unmap(cl_command_queue queue, cl_mem handle, void* address, cl_uint wait_count,
           const cl_event* wait_list, cl_event* event) {
  Enqueue call{queue, wait_count, wait_list, event};
  auto& memory = call.use<Memory>(handle, /*writes=*/false);
  const auto mapped = memory.take_map(address);
  require(mapped.has_value(), CL_INVALID_VALUE, "the memory is not mapped at that address");
  call.uses().back().writes = mapped->is_written;
  call.submit(CL_COMMAND_UNMAP_MEM_OBJECT,
              mapped->is_written
                  ? memory.mapped_transfer(call.place(), Direction::to_device, mapped->box)
                  : Work{});
}

}  // namespace

void serve_maps(cl_icd_dispatch& table) {
  GPX_SERVE(clEnqueueMapBuffer, map_buffer);
  GPX_SERVE(clEnqueueMapImage, map_image);
  GPX_SERVE(clEnqueueUnmapMemObject, unmap);
}

}  // namespace gpx::icd
