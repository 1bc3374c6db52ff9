// The atom_ functions of 64 bits. libclc has those of 32.

#define ATOM(space, T, name, builtin)             \
  BUILTIN T name(volatile space T* at, T value) { \
    return builtin(at, value);                    \
  }

#define ATOMS(space, T, minimum, maximum)                             \
  ATOM(space, T, atom_add, __sync_fetch_and_add)                      \
  ATOM(space, T, atom_sub, __sync_fetch_and_sub)                      \
  ATOM(space, T, atom_and, __sync_fetch_and_and)                      \
  ATOM(space, T, atom_or, __sync_fetch_and_or)                        \
  ATOM(space, T, atom_xor, __sync_fetch_and_xor)                      \
  ATOM(space, T, atom_xchg, __sync_swap)                              \
  ATOM(space, T, atom_min, minimum)                                   \
  ATOM(space, T, atom_max, maximum)                                   \
  BUILTIN T atom_inc(volatile space T* at) {                          \
    return atom_add(at, (T)1);                                        \
  }                                                                   \
  BUILTIN T atom_dec(volatile space T* at) {                          \
    return atom_sub(at, (T)1);                                        \
  }                                                                   \
  BUILTIN T atom_cmpxchg(volatile space T* at, T expected, T value) { \
    return __sync_val_compare_and_swap(at, expected, value);          \
  }

ATOMS(__global, long, __nvvm_atom_min_gen_l, __nvvm_atom_max_gen_l)
ATOMS(__local, long, __nvvm_atom_min_gen_l, __nvvm_atom_max_gen_l)
ATOMS(__global, ulong, __nvvm_atom_min_gen_ul, __nvvm_atom_max_gen_ul)
ATOMS(__local, ulong, __nvvm_atom_min_gen_ul, __nvvm_atom_max_gen_ul)
