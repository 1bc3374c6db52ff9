// All that on_hip.h needs of AMD's GPUs.

// The hidden arguments follow the kernel's own, of which the grid is the last.
GPX_FUNCTION ulong gpx_grid_field(int index) {
  return ((__constant ulong*)__builtin_amdgcn_implicitarg_ptr())[index - 4];
}

uint gpx_static_local_bytes(void) __asm("llvm.amdgcn.groupstaticsize");

// The launch's dynamic local memory starts where the kernel's own `__local` arrays end.
GPX_FUNCTION __local void* gpx_local_at(uint offset) {
  return (__local void*)(size_t)(gpx_static_local_bytes() + offset);
}
