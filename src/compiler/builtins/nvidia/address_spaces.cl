// What a generic pointer points to. clang turns to_global into a call of __to_global, and so on.

#define TO_SPACE(name, space, is_in_space)                    \
  space void* name(void* at);                                 \
  __attribute__((always_inline)) space void* name(void* at) { \
    return is_in_space(at) ? (space void*)at : 0;             \
  }
TO_SPACE(__to_global, __global, __nvvm_isspacep_global)
TO_SPACE(__to_local, __local, __nvvm_isspacep_shared)
TO_SPACE(__to_private, __private, __nvvm_isspacep_local)

BUILTIN cl_mem_fence_flags get_fence(const void* at) {
  return __nvvm_isspacep_shared(at) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(void* at) {
  return get_fence((const void*)at);
}
