// shuffle and shuffle2, by selects. With a mask that is not constant, libclc's branch for each
// lane.

#define LANE_OF(N, T)                          \
  HELPER T lane_of(T##N x, uint index) {       \
    x.lo = (index & N / 2) != 0 ? x.hi : x.lo; \
    return lane_of(x.lo, index);               \
  }

// From N lanes to M.
#define WIDE_SHUFFLES(N, M, T, U)                                    \
  BUILTIN T##M shuffle(T##N x, U##M mask) {                          \
    return (T##M)(shuffle(x, mask.lo), shuffle(x, mask.hi));         \
  }                                                                  \
  BUILTIN T##M shuffle2(T##N x, T##N y, U##M mask) {                 \
    return (T##M)(shuffle2(x, y, mask.lo), shuffle2(x, y, mask.hi)); \
  }

#define SHUFFLES_FROM(N, T, U)                                          \
  LANE_OF(N, T)                                                         \
  BUILTIN T##2 shuffle(T##N x, U##2 mask) {                             \
    return (T##2)(lane_of(x, mask.lo), lane_of(x, mask.hi));            \
  }                                                                     \
  BUILTIN T##2 shuffle2(T##N x, T##N y, U##2 mask) {                    \
    return (mask & (U)N) != (U)0 ? shuffle(y, mask) : shuffle(x, mask); \
  }                                                                     \
  WIDE_SHUFFLES(N, 4, T, U)                                             \
  WIDE_SHUFFLES(N, 8, T, U)                                             \
  WIDE_SHUFFLES(N, 16, T, U)

#define SHUFFLES(T, U)                \
  HELPER T lane_of(T x, uint index) { \
    return x;                         \
  }                                   \
  SHUFFLES_FROM(2, T, U)              \
  SHUFFLES_FROM(4, T, U)              \
  SHUFFLES_FROM(8, T, U)              \
  SHUFFLES_FROM(16, T, U)
EACH_TYPE(SHUFFLES)
