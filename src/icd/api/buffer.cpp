#include "src/icd/api/entry.hpp"
#include "src/icd/api/memory.hpp"

namespace gpx::icd {
namespace {

cl_mem create_buffer_with_properties(cl_context handle, const cl_mem_properties* properties,
                                     cl_mem_flags flags, std::size_t bytes, void* host_pointer) {
  const auto context = find<Context>(handle);
  auto description = describe_new_memory(properties, flags, host_pointer);
  check_allocation_size(*context, bytes, CL_INVALID_BUFFER_SIZE);
  description.bytes = bytes;
  return hand_out(
      make<Buffer>(context, std::move(description), static_cast<std::byte*>(host_pointer)));
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes,
                     void* host_pointer) {
  return create_buffer_with_properties(context, nullptr, flags, bytes, host_pointer);
}

cl_mem create_sub_buffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* where) {
  const auto parent = find<Buffer>(handle);
  require(!parent->description().parent, CL_INVALID_MEM_OBJECT, "a sub-buffer has no sub-buffers");
  require(type == CL_BUFFER_CREATE_TYPE_REGION && where != nullptr, CL_INVALID_VALUE,
          "no region is given");
  const auto& region = *static_cast<const cl_buffer_region*>(where);
  require(region.size != 0, CL_INVALID_BUFFER_SIZE, "the region is empty");
  check_range(*parent, region.origin, region.size);
  auto description = describe_part_of(parent, flags, region.origin);
  description.bytes = region.size;

  const auto is_aligned = [&](const auto& device) {
    return region.origin % device->info().buffer_alignment == 0;
  };
  require(std::ranges::any_of(parent->context().devices(), is_aligned),
          CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin is not aligned for any device");
  return hand_out(make<Buffer>(find<Context>(parent->context().handle()), std::move(description)));
}

}  // namespace

void serve_buffers(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateBuffer, create_buffer);
  GPX_SERVE(clCreateBufferWithProperties, create_buffer_with_properties);
  GPX_SERVE(clCreateSubBuffer, create_sub_buffer);
}

}  // namespace gpx::icd
