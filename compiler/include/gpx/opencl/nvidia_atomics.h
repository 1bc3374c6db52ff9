// The atom_ functions, which libclc has only for 32 bits.

#define GPX_ATOMIC(name, builtin, space, type) \
  GPX_OVERLOAD type name(volatile space type* at, type value) { return builtin(at, value, __ATOMIC_RELAXED); }

#define GPX_ATOMICS(space, type) \
  GPX_ATOMIC(gpx_atom_add, __atomic_fetch_add, space, type) \
  GPX_ATOMIC(gpx_atom_sub, __atomic_fetch_sub, space, type) \
  GPX_ATOMIC(gpx_atom_and, __atomic_fetch_and, space, type) \
  GPX_ATOMIC(gpx_atom_or, __atomic_fetch_or, space, type) \
  GPX_ATOMIC(gpx_atom_xor, __atomic_fetch_xor, space, type) \
  GPX_ATOMIC(gpx_atom_min, __atomic_fetch_min, space, type) \
  GPX_ATOMIC(gpx_atom_max, __atomic_fetch_max, space, type) \
  GPX_ATOMIC(gpx_atom_xchg, __atomic_exchange_n, space, type) \
  GPX_OVERLOAD type gpx_atom_inc(volatile space type* at) { return gpx_atom_add(at, (type)1); } \
  GPX_OVERLOAD type gpx_atom_dec(volatile space type* at) { return gpx_atom_sub(at, (type)1); } \
  GPX_OVERLOAD type gpx_atom_cmpxchg(volatile space type* at, type expected, type value) { return __sync_val_compare_and_swap(at, expected, value); }

GPX_ATOMICS(__global, int)
GPX_ATOMICS(__global, uint)
GPX_ATOMICS(__global, long)
GPX_ATOMICS(__global, ulong)
GPX_ATOMICS(__local, int)
GPX_ATOMICS(__local, uint)
GPX_ATOMICS(__local, long)
GPX_ATOMICS(__local, ulong)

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
