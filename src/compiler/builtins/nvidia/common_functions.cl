// min, max, clamp and smoothstep. libclc compares and selects, where the GPU has one instruction.

#define CLAMP(N, T)                                 \
  BUILTIN T##N clamp(T##N x, T##N low, T##N high) { \
    return min(max(x, low), high);                  \
  }
#define CLAMP_TO_SCALARS(N, T)                \
  BUILTIN T##N clamp(T##N x, T low, T high) { \
    return clamp(x, (T##N)low, (T##N)high);   \
  }
#define CLAMPS(T, U) EACH_WIDTH(CLAMP, T) EACH_VECTOR_WIDTH(CLAMP_TO_SCALARS, T)
EACH_TYPE(CLAMPS)

#define COMMON_FUNCTIONS(N, T)                                           \
  BUILTIN T##N min(T##N x, T##N y) {                                     \
    return fmin(x, y);                                                   \
  }                                                                      \
  BUILTIN T##N max(T##N x, T##N y) {                                     \
    return fmax(x, y);                                                   \
  }                                                                      \
  BUILTIN T##N smoothstep(T##N low, T##N high, T##N x) {                 \
    const T##N part = clamp((x - low) / (high - low), (T##N)0, (T##N)1); \
    return part * part * ((T)3 - (T)2 * part);                           \
  }
#define COMMON_FUNCTIONS_OF_SCALARS(N, T)          \
  BUILTIN T##N min(T##N x, T y) {                  \
    return min(x, (T##N)y);                        \
  }                                                \
  BUILTIN T##N max(T##N x, T y) {                  \
    return max(x, (T##N)y);                        \
  }                                                \
  BUILTIN T##N smoothstep(T low, T high, T##N x) { \
    return smoothstep((T##N)low, (T##N)high, x);   \
  }

EACH_WIDTH(COMMON_FUNCTIONS, half)
EACH_WIDTH(COMMON_FUNCTIONS, float)
EACH_WIDTH(COMMON_FUNCTIONS, double)
EACH_VECTOR_WIDTH(COMMON_FUNCTIONS_OF_SCALARS, half)
EACH_VECTOR_WIDTH(COMMON_FUNCTIONS_OF_SCALARS, float)
EACH_VECTOR_WIDTH(COMMON_FUNCTIONS_OF_SCALARS, double)
