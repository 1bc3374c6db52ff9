// Lengths and directions. libclc's have its exact square root and division inlined.

#define EACH_GEOMETRIC_WIDTH(M, ...) \
  M(, __VA_ARGS__) M(2, __VA_ARGS__) M(3, __VA_ARGS__) M(4, __VA_ARGS__)

// Whether a sum of squares neither overflowed nor lost bits to underflow, and the factor for the
// vector that brings it into range otherwise.
#define RANGE_OF_SQUARES(T, least, up, down)                               \
  HELPER bool is_in_range(T squares) {                                     \
    return gpx_option(gpx_unsafe_maths) ||                                 \
           __builtin_expect(squares >= least && squares < INFINITY, true); \
  }                                                                        \
  HELPER T scale_for(T squares) {                                          \
    return squares < 1 ? up : down;                                        \
  }                                                                        \
  HELPER T inverse_scale_for(T squares) {                                  \
    return squares < 1 ? 1 / up : 1 / down;                                \
  }
RANGE_OF_SQUARES(float, 0x1p-100f, 0x1p100f, 0x1p-66f)
RANGE_OF_SQUARES(double, 0x1p-960, 0x1p600, 0x1p-514)

// A vector with infinite lanes points along those alone.
#define GEOMETRY(N, T, root, inverse_root)               \
  BUILTIN T length(T##N p) {                             \
    const T squares = dot(p, p);                         \
    if (is_in_range(squares)) {                          \
      return root(squares);                              \
    }                                                    \
    p *= scale_for(squares);                             \
    return root(dot(p, p)) * inverse_scale_for(squares); \
  }                                                      \
  BUILTIN T distance(T##N p, T##N q) {                   \
    return length(p - q);                                \
  }                                                      \
  BUILTIN T##N normalize(T##N p) {                       \
    T squares = dot(p, p);                               \
    if (!is_in_range(squares)) {                         \
      p *= scale_for(squares);                           \
      if (isinf(dot(p, p))) {                            \
        p = copysign(isinf(p) ? (T##N)1 : (T##N)0, p);   \
      }                                                  \
      squares = dot(p, p);                               \
    }                                                    \
    return p * inverse_root(squares == 0 ? 1 : squares); \
  }
EACH_GEOMETRIC_WIDTH(GEOMETRY, float, native_sqrt, native_rsqrt)
EACH_GEOMETRIC_WIDTH(GEOMETRY, double, sqrt, rsqrt)

#define FAST_GEOMETRY(N, T)                                 \
  BUILTIN T fast_length(T##N p) {                           \
    return half_sqrt(dot(p, p));                            \
  }                                                         \
  BUILTIN T fast_distance(T##N p, T##N q) {                 \
    return fast_length(p - q);                              \
  }                                                         \
  BUILTIN T##N fast_normalize(T##N p) {                     \
    const T squares = dot(p, p);                            \
    return p * half_rsqrt(squares < FLT_MIN ? 1 : squares); \
  }
EACH_GEOMETRIC_WIDTH(FAST_GEOMETRY, float)

#define HALF_GEOMETRY(N, T)                                         \
  BUILTIN T dot(T##N p, T##N q) {                                   \
    return dot(convert_float##N(p), convert_float##N(q));           \
  }                                                                 \
  BUILTIN T length(T##N p) {                                        \
    return fast_length(convert_float##N(p));                        \
  }                                                                 \
  BUILTIN T distance(T##N p, T##N q) {                              \
    return fast_distance(convert_float##N(p), convert_float##N(q)); \
  }                                                                 \
  BUILTIN T##N normalize(T##N p) {                                  \
    return convert_half##N(normalize(convert_float##N(p)));         \
  }
EACH_GEOMETRIC_WIDTH(HALF_GEOMETRY, half)

BUILTIN half3 cross(half3 p, half3 q) {
  return convert_half3(cross(convert_float3(p), convert_float3(q)));
}

BUILTIN half4 cross(half4 p, half4 q) {
  return (half4)(cross(p.xyz, q.xyz), 0);
}
