#pragma once

#include "src/icd/objects/buffer.hpp"

/// The checks that buffers and images share.
namespace gpx::icd {

inline constexpr cl_mem_flags kernel_access_flags =
    CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
inline constexpr cl_mem_flags host_access_flags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags host_pointer_flags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

void check_flags(cl_mem_flags flags);

/// Checks the three, and describes all of a new object but its type and size.
MemoryDescription describe_new_memory(const cl_mem_properties* properties, cl_mem_flags flags,
                                      void* host_pointer);

/// The same for an object at `offset` in `parent`, whose flags it inherits.
MemoryDescription describe_part_of(const std::shared_ptr<Buffer>& parent, cl_mem_flags flags,
                                   std::size_t offset);

/// Throws `error` unless some device of the context can hold `bytes`.
void check_allocation_size(const Context& context, std::size_t bytes, cl_int error);

void check_host_access(const Memory& memory, Direction direction);

/// Throws unless the range lies in the buffer.
void check_range(const Buffer& buffer, std::size_t offset, std::size_t bytes);

}  // namespace gpx::icd
