// The atomics of OpenCL C 2.0. Each is a relaxed access, which the whole device sees, between the
// fences that its order asks for.

HELPER void fence_before(memory_order order, memory_scope scope) {
  if (order != memory_order_acquire) {
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
  }
}

HELPER void fence_after(memory_order order, memory_scope scope) {
  if (order != memory_order_relaxed && order != memory_order_release) {
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, scope);
  }
}

// Defines the forms of a function that leave out the scope, or the order too. `parameters` is the
// list of the others in brackets, and the rest are their names.
#define UNBRACKETED(...) __VA_ARGS__
#define WITH_DEFAULTS(R, name, parameters, ...)                           \
  BUILTIN R name##_explicit(UNBRACKETED parameters, memory_order order) { \
    return name##_explicit(__VA_ARGS__, order, memory_scope_device);      \
  }                                                                       \
  BUILTIN R name(UNBRACKETED parameters) {                                \
    return name##_explicit(__VA_ARGS__, memory_order_seq_cst);            \
  }

// The GPU does `builtin` on the value's bits, as a `Word`.
#define UPDATE(T, Operand, Word, name, builtin)                                         \
  BUILTIN T name##_explicit(volatile atomic_##T* at, Operand value, memory_order order, \
                            memory_scope scope) {                                       \
    fence_before(order, scope);                                                         \
    const Word old = builtin((volatile Word*)at, as_##Word(value));                     \
    fence_after(order, scope);                                                          \
    return as_##T(old);                                                                 \
  }                                                                                     \
  WITH_DEFAULTS(T, name, (volatile atomic_##T * at, Operand value), at, value)

#define COMPARE_EXCHANGE(T, Word, name)                                                          \
  BUILTIN bool name##_explicit(volatile atomic_##T* at, T* expected, T value,                    \
                               memory_order success, memory_order failure, memory_scope scope) { \
    const Word wanted = as_##Word(*expected);                                                    \
    fence_before(success, scope);                                                                \
    const Word old = __sync_val_compare_and_swap((volatile Word*)at, wanted, as_##Word(value));  \
    fence_after(failure == memory_order_relaxed ? success : failure, scope);                     \
    if (old != wanted) {                                                                         \
      *expected = as_##T(old);                                                                   \
    }                                                                                            \
    return old == wanted;                                                                        \
  }                                                                                              \
  BUILTIN bool name##_explicit(volatile atomic_##T* at, T* expected, T value,                    \
                               memory_order success, memory_order failure) {                     \
    return name##_explicit(at, expected, value, success, failure, memory_scope_device);          \
  }                                                                                              \
  BUILTIN bool name(volatile atomic_##T* at, T* expected, T value) {                             \
    return name##_explicit(at, expected, value, memory_order_seq_cst, memory_order_seq_cst);     \
  }

// In PTX a volatile load or store is a relaxed atomic one.
#define ACCESSES(T, Word)                                                                  \
  BUILTIN void atomic_init(volatile atomic_##T* at, T value) {                             \
    *(T*)at = value;                                                                       \
  }                                                                                        \
  BUILTIN T atomic_load_explicit(volatile atomic_##T* at, memory_order order,              \
                                 memory_scope scope) {                                     \
    fence_before(order, scope);                                                            \
    const T value = *(volatile T*)at;                                                      \
    fence_after(order, scope);                                                             \
    return value;                                                                          \
  }                                                                                        \
  BUILTIN void atomic_store_explicit(volatile atomic_##T* at, T value, memory_order order, \
                                     memory_scope scope) {                                 \
    fence_before(order, scope);                                                            \
    *(volatile T*)at = value;                                                              \
  }                                                                                        \
  WITH_DEFAULTS(T, atomic_load, (volatile atomic_##T * at), at)                            \
  WITH_DEFAULTS(void, atomic_store, (volatile atomic_##T * at, T value), at, value)        \
  UPDATE(T, T, Word, atomic_exchange, __sync_swap)                                         \
  COMPARE_EXCHANGE(T, Word, atomic_compare_exchange_strong)                                \
  COMPARE_EXCHANGE(T, Word, atomic_compare_exchange_weak)

#define INTEGER_ATOMICS(T, minimum, maximum)              \
  ACCESSES(T, T)                                          \
  UPDATE(T, T, T, atomic_fetch_add, __sync_fetch_and_add) \
  UPDATE(T, T, T, atomic_fetch_sub, __sync_fetch_and_sub) \
  UPDATE(T, T, T, atomic_fetch_and, __sync_fetch_and_and) \
  UPDATE(T, T, T, atomic_fetch_or, __sync_fetch_and_or)   \
  UPDATE(T, T, T, atomic_fetch_xor, __sync_fetch_and_xor) \
  UPDATE(T, T, T, atomic_fetch_min, minimum)              \
  UPDATE(T, T, T, atomic_fetch_max, maximum)

INTEGER_ATOMICS(int, __nvvm_atom_min_gen_i, __nvvm_atom_max_gen_i)
INTEGER_ATOMICS(uint, __nvvm_atom_min_gen_ui, __nvvm_atom_max_gen_ui)
INTEGER_ATOMICS(long, __nvvm_atom_min_gen_l, __nvvm_atom_max_gen_l)
INTEGER_ATOMICS(ulong, __nvvm_atom_min_gen_ul, __nvvm_atom_max_gen_ul)
ACCESSES(float, uint)
ACCESSES(double, ulong)

// An atomic_uintptr_t moves by a ptrdiff_t.
UPDATE(ulong, long, ulong, atomic_fetch_add, __sync_fetch_and_add)
UPDATE(ulong, long, ulong, atomic_fetch_sub, __sync_fetch_and_sub)

BUILTIN bool atomic_flag_test_and_set_explicit(volatile atomic_flag* flag, memory_order order,
                                               memory_scope scope) {
  return atomic_exchange_explicit(flag, 1, order, scope);
}
WITH_DEFAULTS(bool, atomic_flag_test_and_set, (volatile atomic_flag * flag), flag)

BUILTIN void atomic_flag_clear_explicit(volatile atomic_flag* flag, memory_order order,
                                        memory_scope scope) {
  atomic_store_explicit(flag, 0, order, scope);
}
WITH_DEFAULTS(void, atomic_flag_clear, (volatile atomic_flag * flag), flag)
