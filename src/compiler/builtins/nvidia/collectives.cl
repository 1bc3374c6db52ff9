// The broadcasts, reductions and scans of sub-groups and work-groups.

#include "warp.h"

BUILTIN uint sub_group_broadcast(uint x, uint lane) {
  return __nvvm_shfl_sync_idx_i32(WHOLE_WARP, x, lane, WARP_SIZE - 1);
}

BUILTIN ulong sub_group_broadcast(ulong x, uint lane) {
  const uint2 words = as_uint2(x);
  return as_ulong(
      (uint2)(sub_group_broadcast(words.lo, lane), sub_group_broadcast(words.hi, lane)));
}

#define BROADCAST_AS(T, Bits, Carrier)                                     \
  BUILTIN T sub_group_broadcast(T x, uint lane) {                          \
    return as_##T((Bits)sub_group_broadcast((Carrier)as_##Bits(x), lane)); \
  }
BROADCAST_AS(half, ushort, uint)
BROADCAST_AS(int, uint, uint)
BROADCAST_AS(float, uint, uint)
BROADCAST_AS(long, ulong, ulong)
BROADCAST_AS(double, ulong, ulong)

// Local memory with eight bytes for each warp. OpenCL C lets only a kernel declare any.
HELPER __attribute__((const)) __local void* warp_slots(void) {
  ulong address;
  __asm__("{ .shared .align 8 .b8 gpx_warp_slots[256]; mov.u64 %0, gpx_warp_slots; }"
          : "=l"(address));
  return (__local void*)address;
}

BUILTIN int work_group_all(int predicate) {
  return __nvvm_bar0_and(predicate);
}

BUILTIN int work_group_any(int predicate) {
  return __nvvm_bar0_or(predicate);
}

// Here and below, the last barrier keeps the next call from overwriting slots that are being read.
#define WORK_GROUP_BROADCASTS(T)                                                \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {       \
    __local T* slot = warp_slots();                                             \
    if (get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z) { \
      *slot = value;                                                            \
    }                                                                           \
    barrier(CLK_LOCAL_MEM_FENCE);                                               \
    const T result = *slot;                                                     \
    barrier(CLK_LOCAL_MEM_FENCE);                                               \
    return result;                                                              \
  }                                                                             \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y) {                 \
    return work_group_broadcast(value, x, y, 0);                                \
  }                                                                             \
  BUILTIN T work_group_broadcast(T value, size_t x) {                           \
    return work_group_broadcast(value, x, 0, 0);                                \
  }

// A scan reads only from lower lanes, so it is right in a partial warp too.
#define SUB_GROUP_SCANS(T, name, combine, identity)                                           \
  BUILTIN T sub_group_scan_inclusive_##name(T x) {                                            \
    const uint lane = get_sub_group_local_id();                                               \
    _Pragma("unroll") for (uint step = 1; step < WARP_SIZE; step *= 2) {                      \
      const T earlier = sub_group_broadcast(x, lane - step);                                  \
      x = lane >= step ? combine(earlier, x) : x;                                             \
    }                                                                                         \
    return x;                                                                                 \
  }                                                                                           \
  BUILTIN T sub_group_scan_exclusive_##name(T x) {                                            \
    const uint lane = get_sub_group_local_id();                                               \
    const T earlier = sub_group_broadcast(sub_group_scan_inclusive_##name(x), lane - 1);      \
    return lane == 0 ? identity : earlier;                                                    \
  }                                                                                           \
  HELPER T total_of_scan_##name(T x) {                                                        \
    return sub_group_broadcast(sub_group_scan_inclusive_##name(x), get_sub_group_size() - 1); \
  }

#define REDUCTION_BY_SCAN(T, name, ptx_type) \
  BUILTIN T sub_group_reduce_##name(T x) {   \
    return total_of_scan_##name(x);          \
  }

#define REDUCTION_BY_INSTRUCTION(T, name, ptx_type)                           \
  BUILTIN T sub_group_reduce_##name(T x) {                                    \
    if (gpx_option(gpx_sm) < 80) {                                            \
      return total_of_scan_##name(x);                                         \
    }                                                                         \
    T total;                                                                  \
    __asm__ volatile("redux.sync." #name "." #ptx_type " %0, %1, 0xffffffff;" \
                     : "=r"(total)                                            \
                     : "r"(x));                                               \
    return total;                                                             \
  }

// combine_warps takes each warp's total from its last lane, and combines the first `count` of them.
#define WORK_GROUP_SCANS(T, name, combine, identity)                                           \
  HELPER T combine_warps_##name(T total, uint count) {                                         \
    __local T* slots = warp_slots();                                                           \
    const uint lane = get_sub_group_local_id();                                                \
    const uint lanes = get_sub_group_size();                                                   \
    if (lane == lanes - 1) {                                                                   \
      slots[get_sub_group_id()] = total;                                                       \
    }                                                                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                                              \
    T share = lane < count ? slots[lane] : identity;                                           \
    _Pragma("nounroll") for (uint warp = lane + lanes; warp < count; warp += lanes) {          \
      share = combine(share, slots[warp]);                                                     \
    }                                                                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                                              \
    return sub_group_reduce_##name(share);                                                     \
  }                                                                                            \
  BUILTIN T work_group_reduce_##name(T x) {                                                    \
    return combine_warps_##name(sub_group_reduce_##name(x), get_num_sub_groups());             \
  }                                                                                            \
  BUILTIN T work_group_scan_inclusive_##name(T x) {                                            \
    const T in_warp = sub_group_scan_inclusive_##name(x);                                      \
    return combine(combine_warps_##name(in_warp, get_sub_group_id()), in_warp);                \
  }                                                                                            \
  BUILTIN T work_group_scan_exclusive_##name(T x) {                                            \
    const T in_warp = sub_group_scan_exclusive_##name(x);                                      \
    return combine(combine_warps_##name((T)combine(in_warp, x), get_sub_group_id()), in_warp); \
  }

#define OPERATION(T, name, combine, identity, REDUCTION, ptx_type) \
  SUB_GROUP_SCANS(T, name, combine, (T)(identity))                 \
  REDUCTION(T, name, ptx_type)                                     \
  WORK_GROUP_SCANS(T, name, combine, (T)(identity))

#define SUM(a, b) ((a) + (b))
#define COLLECTIVES(T, lowest, highest, REDUCTION, ptx_type) \
  WORK_GROUP_BROADCASTS(T)                                   \
  OPERATION(T, add, SUM, 0, REDUCTION, ptx_type)             \
  OPERATION(T, min, min, highest, REDUCTION, ptx_type)       \
  OPERATION(T, max, max, lowest, REDUCTION, ptx_type)

COLLECTIVES(int, INT_MIN, INT_MAX, REDUCTION_BY_INSTRUCTION, s32)
COLLECTIVES(uint, 0, UINT_MAX, REDUCTION_BY_INSTRUCTION, u32)
COLLECTIVES(long, LONG_MIN, LONG_MAX, REDUCTION_BY_SCAN, s64)
COLLECTIVES(ulong, 0, ULONG_MAX, REDUCTION_BY_SCAN, u64)
COLLECTIVES(half, -INFINITY, INFINITY, REDUCTION_BY_SCAN, f16)
COLLECTIVES(float, -INFINITY, INFINITY, REDUCTION_BY_SCAN, f32)
COLLECTIVES(double, -INFINITY, INFINITY, REDUCTION_BY_SCAN, f64)
