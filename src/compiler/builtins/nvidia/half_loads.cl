// Loads and stores of half. libclc rounds in software, and moves aligned vectors lane by lane.

#define VECTOR_LOADS(N, space)                                            \
  BUILTIN half##N vload##N(size_t index, const space half* from) {        \
    return as_half##N(vload##N(index, (const space ushort*)from));        \
  }                                                                       \
  BUILTIN float##N vload_half##N(size_t index, const space half* from) {  \
    return convert_float##N(vload##N(index, from));                       \
  }                                                                       \
  BUILTIN float##N vloada_half##N(size_t index, const space half* from) { \
    return convert_float##N(((const space half##N*)from)[index]);         \
  }
#define LOADS(space, T)                                         \
  BUILTIN float vload_half(size_t index, const space T* from) { \
    return from[index];                                         \
  }                                                             \
  EACH_VECTOR_WIDTH(VECTOR_LOADS, space)
EACH_READABLE_SPACE(LOADS, half)

// An aligned vector of three has room for a fourth lane, which a store must leave alone.
#define ROUNDED_VECTOR_STORES(N, space, From, suffix)                             \
  BUILTIN void vstore_half##N##suffix(From##N x, size_t index, space half* to) {  \
    vstore##N(convert_half##N##suffix(x), index, to);                             \
  }                                                                               \
  BUILTIN void vstorea_half##N##suffix(From##N x, size_t index, space half* to) { \
    if (N == 3) {                                                                 \
      vstore_half##N##suffix(x, 0, to + 4 * index);                               \
    } else {                                                                      \
      ((space half##N*)to)[index] = convert_half##N##suffix(x);                   \
    }                                                                             \
  }
#define ROUNDED_STORES(space, From, suffix)                                \
  BUILTIN void vstore_half##suffix(From x, size_t index, space half* to) { \
    to[index] = convert_half##suffix(x);                                   \
  }                                                                        \
  EACH_VECTOR_WIDTH(ROUNDED_VECTOR_STORES, space, From, suffix)
#define STORES(space, From)         \
  ROUNDED_STORES(space, From, )     \
  ROUNDED_STORES(space, From, _rte) \
  ROUNDED_STORES(space, From, _rtz) \
  ROUNDED_STORES(space, From, _rtp) \
  ROUNDED_STORES(space, From, _rtn)
EACH_WRITABLE_SPACE(STORES, float)
EACH_WRITABLE_SPACE(STORES, double)

#define VECTOR_STORE(N, space)                                      \
  BUILTIN void vstore##N(half##N x, size_t index, space half* to) { \
    vstore##N(as_ushort##N(x), index, (space ushort*)to);           \
  }
EACH_VECTOR_WIDTH(VECTOR_STORE, __global)
EACH_VECTOR_WIDTH(VECTOR_STORE, __local)
EACH_VECTOR_WIDTH(VECTOR_STORE, __generic)
