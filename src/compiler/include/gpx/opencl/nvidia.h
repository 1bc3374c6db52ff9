// What on_hip.h needs of NVIDIA's GPUs, and what libclc lacks or gets wrong for them.

// In the PTX, gpx replaces GPX_GRID with the name of the kernel's last parameter.
#define GPX_GRID_FIELD(offset) __asm__("ld.param.u64 %0, [GPX_GRID+" #offset "];" : "=l"(value))
GPX_FUNCTION ulong gpx_grid_field(int index) {
  ulong value;
  if (index == 0) {
    GPX_GRID_FIELD(0);
  } else if (index == 1) {
    GPX_GRID_FIELD(8);
  } else if (index == 2) {
    GPX_GRID_FIELD(16);
  } else {
    GPX_GRID_FIELD(24);
  }
  return value;
}

__asm__(".extern .shared .align 128 .b8 gpx_dynamic_local_memory[];");

GPX_FUNCTION __local void* gpx_local_at(uint offset) {
  ulong start;
  __asm__("mov.u64 %0, gpx_dynamic_local_memory;" : "=l"(start));
  return (__local void*)(start + offset);
}

// libclc's fences order memory within the work-group alone.
GPX_FUNCTION void gpx_mem_fence(uint flags) {
  if ((flags & CLK_GLOBAL_MEM_FENCE) != 0) {
    __nvvm_membar_gl();
  } else {
    __nvvm_membar_cta();
  }
}
#define mem_fence gpx_mem_fence
#define read_mem_fence gpx_mem_fence
#define write_mem_fence gpx_mem_fence

#include "nvidia_atomics.h"
#include "nvidia_maths.h"
#include "nvidia_overloads.h"
