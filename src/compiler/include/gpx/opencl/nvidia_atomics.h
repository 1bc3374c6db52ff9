// The atom_ functions, which libclc has only for 32 bits. In PTX, since clang 15's own atomic
// built-ins lose the address space.

#define GPX_SPACE_global "global"
#define GPX_SPACE_local "shared"

#define GPX_ATOMIC(name, space, type, instruction, operand)                    \
  GPX_OVERLOAD type gpx_atom_##name(volatile __##space type* at, type value) { \
    type old;                                                                  \
    __asm__ volatile("atom." GPX_SPACE_##space instruction " %0, [%1], %2;"    \
                     : "=l"(old)                                               \
                     : "l"((ulong)at), "l"(operand)                            \
                     : "memory");                                              \
    return old;                                                                \
  }

#define GPX_ATOMICS_64(space, type, ordered)                 \
  GPX_ATOMIC(add, space, type, ".add.u64", value)            \
  GPX_ATOMIC(sub, space, type, ".add.u64", 0 - (ulong)value) \
  GPX_ATOMIC(and, space, type, ".and.b64", value)            \
  GPX_ATOMIC(or, space, type, ".or.b64", value)              \
  GPX_ATOMIC(xor, space, type, ".xor.b64", value)            \
  GPX_ATOMIC(min, space, type, ".min" ordered, value)        \
  GPX_ATOMIC(max, space, type, ".max" ordered, value)        \
  GPX_ATOMIC(xchg, space, type, ".exch.b64", value)          \
  GPX_ATOMICS_BY_OTHERS(space, type)

#define GPX_ATOMIC_32(name, space, type)                                       \
  GPX_OVERLOAD type gpx_atom_##name(volatile __##space type* at, type value) { \
    return atomic_##name(at, value);                                           \
  }

#define GPX_ATOMICS_32(space, type) \
  GPX_ATOMIC_32(add, space, type)   \
  GPX_ATOMIC_32(sub, space, type)   \
  GPX_ATOMIC_32(and, space, type)   \
  GPX_ATOMIC_32(or, space, type)    \
  GPX_ATOMIC_32(xor, space, type)   \
  GPX_ATOMIC_32(min, space, type)   \
  GPX_ATOMIC_32(max, space, type)   \
  GPX_ATOMIC_32(xchg, space, type)  \
  GPX_ATOMICS_BY_OTHERS(space, type)

#define GPX_ATOMICS_BY_OTHERS(space, type)                                                     \
  GPX_OVERLOAD type gpx_atom_inc(volatile __##space type* at) {                                \
    return gpx_atom_add(at, (type)1);                                                          \
  }                                                                                            \
  GPX_OVERLOAD type gpx_atom_dec(volatile __##space type* at) {                                \
    return gpx_atom_sub(at, (type)1);                                                          \
  }                                                                                            \
  GPX_OVERLOAD type gpx_atom_cmpxchg(volatile __##space type* at, type expected, type value) { \
    return __sync_val_compare_and_swap(at, expected, value);                                   \
  }

GPX_ATOMICS_32(global, int)
GPX_ATOMICS_32(global, uint)
GPX_ATOMICS_64(global, long, ".s64")
GPX_ATOMICS_64(global, ulong, ".u64")
GPX_ATOMICS_32(local, int)
GPX_ATOMICS_32(local, uint)
GPX_ATOMICS_64(local, long, ".s64")
GPX_ATOMICS_64(local, ulong, ".u64")

#define atom_add gpx_atom_add
#define atom_sub gpx_atom_sub
#define atom_and gpx_atom_and
#define atom_or gpx_atom_or
#define atom_xor gpx_atom_xor
#define atom_min gpx_atom_min
#define atom_max gpx_atom_max
#define atom_xchg gpx_atom_xchg
#define atom_inc gpx_atom_inc
#define atom_dec gpx_atom_dec
#define atom_cmpxchg gpx_atom_cmpxchg
