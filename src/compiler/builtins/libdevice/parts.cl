// The functions that have two results, or that take a number apart or put it together.

// `f` is the suffix of libdevice's name for the type.
#define PARTS(T, f)                                                   \
  T __nv_frexp##f(T x, int* exponent);                                \
  BUILTIN T frexp(T x, int* exponent) {                               \
    return __nv_frexp##f(x, exponent);                                \
  }                                                                   \
  WITH_OUTPUT(T, frexp, int)                                          \
                                                                      \
  T __nv_ldexp##f(T x, int exponent);                                 \
  BUILTIN T ldexp(T x, int exponent) {                                \
    return __nv_ldexp##f(x, exponent);                                \
  }                                                                   \
  VECTORS_2(T, ldexp, T, int)                                         \
  EACH_VECTOR_WIDTH(LDEXP_BY_SCALAR, T)                               \
                                                                      \
  void __nv_sincos##f(T x, T* sine, T* cosine);                       \
  BUILTIN T sincos(T x, T* cosine) {                                  \
    if (sizeof(T) == sizeof(float) && gpx_option(gpx_unsafe_maths)) { \
      *cosine = cos(x);                                               \
      return sin(x);                                                  \
    }                                                                 \
    T sine;                                                           \
    __nv_sincos##f(x, &sine, cosine);                                 \
    return sine;                                                      \
  }                                                                   \
  WITH_OUTPUT(T, sincos, T)

#define LDEXP_BY_SCALAR(N, T)                \
  BUILTIN T##N ldexp(T##N x, int exponent) { \
    return ldexp(x, (int##N)exponent);       \
  }

PARTS(float, f)
PARTS(double, )

// Gamma has poles at 0 and the negative integers, and changes its sign at each.
#define LGAMMA_WITH_SIGN(T)                                           \
  BUILTIN T lgamma_r(T x, int* sign) {                                \
    const T whole = floor(x);                                         \
    const bool is_odd = floor(whole / 2) * 2 != whole;                \
    *sign = x > 0 ? 1 : x == whole || isnan(x) ? 0 : is_odd ? -1 : 1; \
    return lgamma(x);                                                 \
  }                                                                   \
  WITH_OUTPUT(T, lgamma_r, int)
LGAMMA_WITH_SIGN(float)
LGAMMA_WITH_SIGN(double)
