#include "src/icd/api/memory.hpp"

#include <bit>

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

Answer query_memory(cl_mem handle, cl_mem_info name) {
  const auto memory = find<Memory>(handle);
  const auto& description = memory->description();
  switch (name) {
    case CL_MEM_TYPE:
      return description.type;
    case CL_MEM_FLAGS:
      return description.flags;
    case CL_MEM_SIZE:
      return description.bytes;
    case CL_MEM_HOST_PTR:
      return description.host_pointer;
    case CL_MEM_MAP_COUNT:
      return memory->map_count();
    case CL_MEM_REFERENCE_COUNT:
      return memory->references();
    case CL_MEM_CONTEXT:
      return memory->context().handle();
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return description.parent ? description.parent->handle() : nullptr;
    case CL_MEM_OFFSET:
      return description.offset;
    case CL_MEM_USES_SVM_POINTER:
      return false;
    case CL_MEM_PROPERTIES:
      return description.properties;
    default:
      refuse_query(name);
  }
}

void add_memory_callback(cl_mem handle, void (*callback)(cl_mem, void*), void* user_data) {
  const auto memory = find<Memory>(handle);
  require(callback != nullptr, CL_INVALID_VALUE, "the callback is null");
  memory->destructor_callbacks().add([=] { callback(handle, user_data); });
}

}  // namespace

void check_flags(cl_mem_flags flags) {
  require((flags & ~(kernel_access_flags | host_access_flags | host_pointer_flags)) == 0,
          CL_INVALID_VALUE, "a memory flag is unknown");
  require(
      std::popcount(flags & kernel_access_flags) <= 1 &&
          std::popcount(flags & host_access_flags) <= 1 &&
          ((flags & CL_MEM_USE_HOST_PTR) == 0 || std::popcount(flags & host_pointer_flags) == 1),
      CL_INVALID_VALUE, "two memory flags exclude each other");
}

MemoryDescription describe_new_memory(const cl_mem_properties* properties, cl_mem_flags flags,
                                      void* host_pointer) {
  check_flags(flags);
  require(
      ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0) == (host_pointer != nullptr),
      CL_INVALID_HOST_PTR, "the flags and the host pointer disagree");
  const auto refuse_any = [](cl_mem_properties /*name*/, cl_mem_properties /*value*/) {
    throw Refusal{CL_INVALID_PROPERTY, "memory objects have no properties"};
  };
  const bool is_borrowed = (flags & CL_MEM_USE_HOST_PTR) != 0;
  return {.flags = flags != 0 ? flags : CL_MEM_READ_WRITE,
          .host_pointer = is_borrowed ? static_cast<std::byte*>(host_pointer) : nullptr,
          .properties = read_properties(properties, CL_INVALID_PROPERTY, refuse_any)};
}

MemoryDescription describe_part_of(const std::shared_ptr<Buffer>& parent, cl_mem_flags flags,
                                   std::size_t offset) {
  check_flags(flags);
  require((flags & host_pointer_flags) == 0, CL_INVALID_VALUE,
          "a part of a buffer has no host pointer of its own");
  const auto& whole = parent->description();
  for (const auto group : {kernel_access_flags, host_access_flags, host_pointer_flags}) {
    const auto own = flags & group;
    const auto inherited = whole.flags & group;
    require(own == 0 || own == inherited || own == CL_MEM_HOST_NO_ACCESS || inherited == 0 ||
                inherited == CL_MEM_READ_WRITE,
            CL_INVALID_VALUE, "a part of a buffer asks for an access that the buffer forbids");
    flags |= own == 0 ? inherited : 0;
  }
  return {.flags = flags,
          .host_pointer = whole.host_pointer != nullptr ? whole.host_pointer + offset : nullptr,
          .parent = parent,
          .offset = offset};
}

void check_allocation_size(const Context& context, std::size_t bytes, cl_int error) {
  const auto fits = [&](const auto& device) { return bytes <= device->info().max_buffer_size; };
  require(bytes != 0 && std::ranges::any_of(context.devices(), fits), error,
          "the size is 0, or more than any device allows");
}

void check_host_access(const Memory& memory, Direction direction) {
  const cl_mem_flags other_way =
      direction == Direction::to_host ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY;
  require(!memory.has_flag(CL_MEM_HOST_NO_ACCESS | other_way), CL_INVALID_OPERATION,
          "the memory's flags forbid the host this access");
}

void check_range(const Buffer& buffer, std::size_t offset, std::size_t bytes) {
  require(offset <= buffer.size() && bytes <= buffer.size() - offset, CL_INVALID_VALUE,
          "the range does not lie in the buffer");
}

void serve_memory(cl_icd_dispatch& table) {
  GPX_SERVE(clRetainMemObject, retain<Memory>);
  GPX_SERVE(clReleaseMemObject, release<Memory>);
  GPX_SERVE(clGetMemObjectInfo, query_memory);
  GPX_SERVE(clSetMemObjectDestructorCallback, add_memory_callback);
}

}  // namespace gpx::icd
