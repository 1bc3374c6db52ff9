// cl_khr_subgroups, without its reductions and scans.

#include "warp.h"

BUILTIN uint get_max_sub_group_size(void) {
  return min(items_in_group(), WARP_SIZE);
}

BUILTIN uint get_num_sub_groups(void) {
  return (items_in_group() + WARP_SIZE - 1) / WARP_SIZE;
}

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return get_num_sub_groups();
}

BUILTIN uint get_sub_group_id(void) {
  return index_in_group(get_local_id(0), get_local_id(1), get_local_id(2)) / WARP_SIZE;
}

BUILTIN uint get_sub_group_size(void) {
  return min(items_in_group() - get_sub_group_id() * WARP_SIZE, WARP_SIZE);
}

BUILTIN uint get_sub_group_local_id(void) {
  return __nvvm_read_ptx_sreg_laneid();
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) {
  __nvvm_bar_warp_sync(WHOLE_WARP);
}

BUILTIN int sub_group_all(int predicate) {
  return __nvvm_vote_all_sync(WHOLE_WARP, predicate != 0);
}

BUILTIN int sub_group_any(int predicate) {
  return __nvvm_vote_any_sync(WHOLE_WARP, predicate != 0);
}

// Unlike the other functions, a shuffle may be in a branch that only some lanes take.
BUILTIN uint sub_group_shuffle(uint x, uint lane) {
  uint active;
  __asm__ volatile("activemask.b32 %0;" : "=r"(active));
  return __nvvm_shfl_sync_idx_i32(active, x, lane, WARP_SIZE - 1);
}
