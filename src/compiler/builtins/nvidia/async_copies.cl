// The copies between global and local memory that libclc lacks, as copies of a type of equal size.

#define COPY_AS(T, Same, to, from)                                                                \
  BUILTIN event_t async_work_group_copy(to T* target, const from T* source, size_t count,         \
                                        event_t event) {                                          \
    return async_work_group_copy((to Same*)target, (const from Same*)source, count, event);       \
  }                                                                                               \
  BUILTIN event_t async_work_group_strided_copy(to T* target, const from T* source, size_t count, \
                                                size_t stride, event_t event) {                   \
    return async_work_group_strided_copy((to Same*)target, (const from Same*)source, count,       \
                                         stride, event);                                          \
  }

#define COPIES_AS(T, Same)            \
  COPY_AS(T, Same, __global, __local) \
  COPY_AS(T, Same, __local, __global) \
  BUILTIN void prefetch(const __global T* at, size_t count) {}

#define COPIES_OF_THREE_LANES(T, U) COPIES_AS(T##3, U##4)
EACH_TYPE(COPIES_OF_THREE_LANES)

COPIES_AS(half, ushort)
COPIES_AS(half2, ushort2)
COPIES_AS(half4, ushort4)
COPIES_AS(half8, ushort8)
COPIES_AS(half16, ushort16)
