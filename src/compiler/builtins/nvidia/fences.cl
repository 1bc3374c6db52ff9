// Fences, and the barriers of OpenCL C 2.0.

HELPER bool reaches_other_groups(cl_mem_fence_flags flags, memory_scope scope) {
  return flags != CLK_LOCAL_MEM_FENCE &&
         (scope == memory_scope_device || scope == memory_scope_all_svm_devices);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope) {
  if (order == memory_order_relaxed) {
    return;
  }
  // membar is sequentially consistent. The cheaper fence came with sm_70.
  const bool is_weak = order != memory_order_seq_cst && gpx_option(gpx_sm) >= 70;
  if (reaches_other_groups(flags, scope)) {
    if (is_weak) {
      __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
    } else {
      __nvvm_membar_gl();
    }
  } else if (is_weak) {
    __asm__ volatile("fence.acq_rel.cta;" ::: "memory");
  } else {
    __nvvm_membar_cta();
  }
}

// Programs pass data between groups with these, though libclc's order it only within one.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
}

BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {
  mem_fence(flags);
}

BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {
  mem_fence(flags);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) {
  barrier(flags);
}

// A barrier orders memory among those who meet at it, so only a wider scope needs fences.
#define SCOPED_BARRIER(name)                                        \
  BUILTIN void name(cl_mem_fence_flags flags, memory_scope scope) { \
    if (reaches_other_groups(flags, scope)) {                       \
      mem_fence(flags);                                             \
    }                                                               \
    name(flags);                                                    \
    if (reaches_other_groups(flags, scope)) {                       \
      mem_fence(flags);                                             \
    }                                                               \
  }
SCOPED_BARRIER(work_group_barrier)
SCOPED_BARRIER(sub_group_barrier)
